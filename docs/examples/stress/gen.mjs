import fc from 'fast-check';

export default fc
  .array(fc.integer({ min: -1000, max: 1000 }), { minLength: 1, maxLength: 100 })
  .map((values) => `${values.length}\n${values.join(' ')}\n`);
