#include "scene/nearest_word.hpp"

#include <algorithm>
#include <numeric>

namespace upwell {
namespace {

/// Letters to add, drop or change, whatever their case.
std::size_t edit_distance(const std::string& typed, const std::string& word) {
  std::vector<std::size_t> row(word.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const unsigned char letter : typed) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const bool same = std::tolower(letter) == std::tolower(static_cast<unsigned char>(word[i - 1]));
      const std::size_t changed = diagonal + (same ? 0 : 1);
      diagonal = row[i];
      row[i] = std::min({changed, row[i] + 1, row[i - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::optional<std::string> nearest_word(const std::string& typed, const std::vector<std::string>& words) {
  constexpr std::size_t longest_typed = 100;
  if (typed.size() > longest_typed) return std::nullopt;
  const auto distance = [&typed](const std::string& word) { return edit_distance(typed, word); };
  const auto nearest = std::ranges::min_element(words, {}, distance);
  if (nearest == words.end()) return std::nullopt;
  // Any looser, and another word would pass for a typo: "viscosity" for "density".
  const bool close = 3 * distance(*nearest) <= std::max(typed.size(), nearest->size());
  const bool part = typed.starts_with(*nearest) || nearest->starts_with(typed);
  return close || part || std::ranges::is_permutation(typed, *nearest) ? std::optional(*nearest) : std::nullopt;
}

}  // namespace upwell
