#include "io/bake/seams.hpp"

#include <fmt/format.h>

#include "io/bake/frame_files.hpp"
#include "io/bake/frame_ranges.hpp"
#include "io/bake/surface_folder.hpp"
#include "scene/messages.hpp"

namespace upwell::io {

std::vector<std::string> output_seams(const BakeFolder& folder, int kept, const Scene& before, const Scene& now) {
  std::vector<std::string> seams;
  std::vector<std::string> missing;
  for (int frame = 0; frame < kept; ++frame) {
    std::ranges::copy_if(frame_files(now, frame), std::back_inserter(missing),
                         [&folder](const std::string& name) { return !is_taken(folder.path_of(name)); });
  }
  if (!missing.empty())
    seams.push_back(fmt::format("frames before {} are not made again, and lack {}", kept, quoted_names(missing)));

  for (const auto& [name, part] :
       {std::pair("surface", &OutputOptions::surface), std::pair("particles", &OutputOptions::particles),
        std::pair("vdb", &OutputOptions::vdb)}) {
    if (before.output.*part && !(now.output.*part) && kept <= now.time.last_frame())
      seams.push_back(fmt::format("from frame {} on, output.{} is off, though it was on before", kept, name));
  }

  if (!now.output.surface) return seams;
  if (const std::vector<int> others = frames_meshed_otherwise(folder.path(), kept, before, now.surface);
      !others.empty()) {
    seams.push_back(fmt::format("other [surface] settings were used for {}; `upwell surface` meshes particles again",
                                describe_frames(others)));
  }
  return seams;
}

}  // namespace upwell::io
