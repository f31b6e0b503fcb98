/// What a checkpoint's records hold, to and from the FlatBuffers of checkpoint.fbs.
#pragma once

#include "base/tree.hpp"
#include "io/checkpoint/records.hpp"
#include "solver/saved_liquid.hpp"
#include "upwell/shape.hpp"

namespace upwell::io {

struct Rows {
  std::string name;
  std::string text;
};

struct End {};

using Content = std::variant<Mesh, Rows, Tree, SavedLiquid, End>;

/// Compressed.
Bytes encode(const Content& content);
/// Of a record that is no longer compressed. Throws `Damage`.
Content decode(const Bytes& record);

}  // namespace upwell::io
