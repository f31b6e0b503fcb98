#include "io/bake/tables.hpp"

#include <gmock/gmock.h>

namespace upwell::test {
namespace {

Scene solids_named(const std::vector<std::string>& names) {
  Scene scene;
  for (const std::string& name : names) scene.solids.push_back({name});
  return scene;
}

TEST(Tables, AFramesRowHoldsTheLedger) {
  EXPECT_THAT(io::frames_row({}, 1, {.time = 0.5, .volume = 3, .emitted = 2, .drained = 0.1}),
              testing::StartsWith("1,0.5,0,0,3,2,0.1,"));
}

TEST(Tables, BodiesAreTheNamedSolidsThatMove) {
  const SolidState moving{.position = {1, 2, 0.1}, .rotation = {0, 0, 1, 0}, .velocity = {4, 5, 6}, .moves = true};
  const FrameStats stats{.time = 0.5, .solids = {moving, {}, moving, moving}};
  EXPECT_EQ(io::bodies_header() + io::bodies_rows(solids_named({"boat", "pier", "", "=A1,B1"}), stats),
            "time,name,x,y,z,qx,qy,qz,qw,vx,vy,vz\n"
            "0.5,boat,1,2,0.1,0,0,1,0,4,5,6\n"
            "0.5,\"'=A1,B1\",1,2,0.1,0,0,1,0,4,5,6\n");
}

TEST(Tables, LoadsAreOnNamedSolidsAndTheDomain) {
  const Load load{{1, 2, 3}, {4, 5, 6}};
  const std::vector<LoadSample> samples{{0.25, {{}, load}, {}}, {0.5, {load, {}}, load}};
  EXPECT_EQ(io::loads_header() + io::loads_rows(solids_named({"", "-x wall"}), samples),
            "time,name,fx,fy,fz,tx,ty,tz\n"
            "0.25,'-x wall,1,2,3,4,5,6\n0.25,domain,0,0,0,0,0,0\n"
            "0.5,'-x wall,0,0,0,0,0,0\n0.5,domain,1,2,3,4,5,6\n");
}

}  // namespace
}  // namespace upwell::test
