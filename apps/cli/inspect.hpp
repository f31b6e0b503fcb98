#pragma once

#include <optional>
#include <string>

namespace upwell::cli {

struct InspectArguments {
  std::string file;
  /// Where to write A and b.
  std::optional<std::string> matrix;
  std::optional<std::string> rhs;
};

/// Explains a saved pressure solve on standard output.
void inspect_solve(const InspectArguments& arguments);

}  // namespace upwell::cli
