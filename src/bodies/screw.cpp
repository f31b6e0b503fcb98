#include "base/archive.hpp"
#include "bodies/bodies.hpp"

namespace upwell {

void Screw::archive(Archive& state) { state.row(linear.x, linear.y, linear.z, angular.x, angular.y, angular.z); }

}  // namespace upwell
