// Every kernel starts with this. Beside the meshes, it can reach only the buffers among its arguments, which are the
// very ones that the host declares to the recorder, so no access escapes the barriers.
#include "language.glsl"
#include "solver/formulas.h"
#include "geometry/mesh_records.h"
#include "solver/shared/records.h"
#include "solver/shared/stock_records.h"
#include "solver/shared/fleck_records.h"
#include "layouts.h"
#include "control.h"
#include "variants.h"

layout(local_size_x = group_size) in;

const uint form = variant % with_solids;
const bool has_solids = (variant & with_solids) != 0;
const bool has_meshes = (variant & with_meshes) != 0;
const bool has_formulas = (variant & with_formulas) != 0;
const bool has_thin_walls = (variant & with_thin_walls) != 0;
const bool has_bodies = (variant & with_bodies) != 0;
const bool has_viscosity = (variant & with_viscosity) != 0;
const bool has_merged = (variant & with_merged) != 0;

ARRAY(Particles, DeviceParticle, 16);
ARRAY(Tickets, Ticket, 16);
ARRAY(Births, Birth, 4);
ARRAY(Table, Entry, 16);
ARRAY(Buckets, Bucket, 4);
ARRAY(Blocks, Block, 4);
ARRAY(Shapes, PlacedShape, 4);
ARRAY(Cuts, CellCut, 4);
ARRAY(Mobilities, Mobility, 4);
ARRAY(BodySearches, BodySearch, 4);
ARRAY(Wrenches, Wrench, 4);
ARRAY(SmallRows, SmallRow, 4);
ARRAY(SealedRegions, SealedRegion, 4);
ARRAY(Stocks, Stock, 4);
ARRAY(CoarseFaceArray, CoarseFaces, 4);
ARRAY(TransferArray, Transfers, 16);
ARRAY(HandOvers, HandOver, 4);
ARRAY(MergedRows, MergedRow, 4);
ARRAY(Flecks, Fleck, 16);
ARRAY(CubeCases, DeviceCubeCase, 4);
ARRAY(MeshNodes, MeshNode, 16);
ARRAY(MeshVertices, MeshVertex, 4);
ARRAY(MeshQuads, MeshQuad, 4);
ARRAY(MeshBodies, MeshBody, 4);

uint group_index() { return gl_WorkGroupID.x + most_groups * gl_WorkGroupID.y; }
uint item_index() { return group_index() * group_size + thread; }

/// Lavapipe silently ends all loops of an invocation after 65,535 turns. `few` is at least 2, and no constant.
bool loops_are_whole(int few) {
  int turns = 0;
  [[dont_unroll]] for (int i = 0; i < few; ++i)
    ++turns;
  return turns == few;
}
