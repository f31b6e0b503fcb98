/// What this machine offers.
#pragma once

namespace upwell {

/// Bytes that this process may hope to use: the least of the machine's memory, its container's and its own limit.
double memory_limit();

}  // namespace upwell
