#pragma once

#include <map>
#include <string>
#include <variant>
#include <vector>

namespace upwell {

/// Named values, between the classes that hold them and the file that stores them. A double holds every float and
/// every count exactly.
struct Tree {
  using Numbers = std::vector<double>;
  using List = std::vector<Tree>;
  using Fields = std::map<std::string, Tree>;

  std::variant<std::monostate, bool, double, std::string, Numbers, List, Fields> value;

  friend bool operator==(const Tree& a, const Tree& b) { return a.value == b.value; }
};

}  // namespace upwell
