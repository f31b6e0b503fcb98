#include "upwell/io.hpp"

namespace upwell {
namespace {

/// An example opens with a comment that sums it up.
Example example(std::string_view name, std::string_view text) {
  return {name, text.substr(2, text.find('\n') - 2), text};
}

}  // namespace

std::vector<Example> examples() {
  return {
#include "examples.inc"
  };
}

}  // namespace upwell
