/// The system releases these locks however the process ends, so none is ever left behind.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>

namespace upwell::io {

/// For a run, which needs the folder to itself. Null if another holds it in any way.
std::shared_ptr<void> try_to_lock(const std::filesystem::path& folder);

/// For work that several may do at once, but none during a run. Null if a run holds the folder.
std::shared_ptr<void> try_to_share(const std::filesystem::path& folder);

/// Waits for one of the many locks that a file has, which also hold between the machines of a network file system. The
/// file is made if need be, and can still be read and written.
std::shared_ptr<void> wait_for_lock(const std::filesystem::path& file, std::uint32_t number);

}  // namespace upwell::io
