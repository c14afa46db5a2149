count, values = int(input()), [int(word) for word in input().split()]
assert 1 <= count == len(values), "the count is wrong"
assert all(abs(value) <= 1000 for value in values), "a value is out of range"
