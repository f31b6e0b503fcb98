/// What all cores together can do.
#pragma once

namespace upwell {

/// Read and written, in a loop that adds one array to another.
double bytes_a_second();

/// Fused multiply-adds of floats, counted by lane, in the widest vectors that the kernels use.
double operations_a_second();

}  // namespace upwell
