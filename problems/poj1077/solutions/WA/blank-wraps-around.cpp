// Mistake: only checks that the blank stays within the nine cells, so it can step from one row's end to the next row.
#include <cstdio>
#include <deque>
#include <map>
#include <string>
#include <unordered_map>

int main() {
    std::string puzzle;
    for (char cell; scanf(" %c", &cell) == 1;) puzzle += cell;
    std::unordered_map<std::string, std::string> route{{puzzle, ""}};
    std::deque<std::string> pending{puzzle};
    const std::map<char, int> shifts{{'u', -3}, {'d', 3}, {'l', -1}, {'r', 1}};
    for (; !pending.empty() && pending.front() != "12345678x"; pending.pop_front()) {
        const int from = pending.front().find('x');
        for (const auto &shift : shifts) {
            const int to = from + shift.second;
            if (to < 0 || to >= 9) continue;
            std::string moved = pending.front();
            std::swap(moved[from], moved[to]);
            if (route.emplace(moved, route[pending.front()] + shift.first).second) pending.push_back(moved);
        }
    }
    puts(pending.empty() ? "unsolvable" : route[pending.front()].c_str());
}
