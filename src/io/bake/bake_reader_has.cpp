#include "io/bake/file_list.hpp"
#include "io/bake/ply.hpp"
#include "upwell/io.hpp"

namespace upwell {

bool BakeReader::has(int frame, const OutputOptions& parts) const {
  const auto there = [&](const char* kind) { return io::is_taken(folder_ / io::frame_file(kind, frame)); };
  return frame >= 0 && frame < frames() && (!parts.surface || there("surface")) &&
         (!parts.particles || there("particles"));
}

}  // namespace upwell
