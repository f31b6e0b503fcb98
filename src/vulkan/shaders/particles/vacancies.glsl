// Needs the arguments `vacancy_starts`, `vacant` and `words`.

/// The place in the particles' memory that has this many vacant ones before it.
uint find_vacancy(uint rank) {
  uint word = 0;
  for (uint stride = 1U << findMSB(words); stride > 0; stride /= 2) {
    if (word + stride < words && vacancy_starts.at[word + stride] <= rank) word += stride;
  }
  uint bits = vacant.at[word];
  for (uint passed = vacancy_starts.at[word]; passed < rank; ++passed) bits &= bits - 1;
  return 32 * word + findLSB(bits);
}
