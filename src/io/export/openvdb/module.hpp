/// The one function of the module that links OpenVDB. Loading that library takes longer than many a command, so no
/// program links it, and vdb.cpp opens the module when it is needed.
#pragma once

#include <string>

#include "upwell/results.hpp"

namespace upwell::io {

/// As for `save_vdb`, and checked by it.
struct VdbContent {
  const SurfaceMesh& surface;
  double voxel_size;
  const Particles& particles;
  double reach;
};

/// Gives the bytes of a whole file.
extern "C" void upwell_encode_vdb(const VdbContent& content, std::string& bytes);

}  // namespace upwell::io
