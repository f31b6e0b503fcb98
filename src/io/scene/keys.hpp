/// The groups of keys that both the reader and the overrides know.
#pragma once

#include "io/scene/table_reader.hpp"

namespace upwell::io {

/// The top-level keys that hold lists of tables.
inline Words list_keys() { return {"liquid", "solid", "probe"}; }

/// A liquid or a solid has exactly one of these.
inline Words geometry_keys() { return {"box", "sphere", "cylinder", "capsule", "plane", "mesh"}; }

}  // namespace upwell::io
