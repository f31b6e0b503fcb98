#include <gmock/gmock.h>

#include <regex>

#include "support/cube_files.hpp"
#include "support/folder.hpp"
#include "support/measures.hpp"
#include "support/scene_text.hpp"
#include "upwell/io.hpp"

namespace upwell::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

class MeshFile : public testing::Test {
 protected:
  MeshFile() {
    for (const auto& [name, bytes] : cube_files()) folder.write(name, bytes);
  }

  void expect_refused(const std::string& name, const std::string& cause) const {
    EXPECT_THAT([&] { load_mesh(folder / name); }, ThrowsMessage<InputError>(HasSubstr(cause))) << name;
  }

  Folder folder;
  std::vector<std::string> names{"cube.obj",   "text.ply",  "binary.ply", "text.stl",
                                 "binary.STL", "cube.gltf", "cube.glb"};
};

TEST_F(MeshFile, EveryFormatGivesTheCube) {
  for (const std::string& name : names) {
    const Mesh mesh = load_mesh(folder / name);
    EXPECT_EQ(mesh.data().triangles.size(), 12) << name;
    EXPECT_NEAR(enclosed_volume(mesh), 1, 1e-6) << name;
  }
}

TEST_F(MeshFile, GltfKeepsItsTransformsAndStandsUpright) {
  EXPECT_EQ(bounds_of(load_mesh(folder / "cube.glb").data().vertices).high, dvec3(1, 3, 1));
  EXPECT_EQ(bounds_of(load_mesh(folder / "cube.glb", UpAxis::z).data().vertices).high, dvec3(1, 0, 3));
  EXPECT_EQ(bounds_of(load_mesh(folder / "cube.obj", UpAxis::z).data().vertices).high, dvec3(1, 1, 1));
}

TEST_F(MeshFile, TextAsWindowsSavesItGivesTheSameMesh) {
  for (const std::string name : {"cube.obj", "text.ply", "text.stl", "cube.gltf"}) {
    const std::string saved = "\xEF\xBB\xBF" + std::regex_replace(folder.read(name), std::regex("\n"), "\r\n");
    EXPECT_EQ(load_mesh(folder.write("ü " + name, saved)).data().vertices, load_mesh(folder / name).data().vertices)
        << name;
  }
}

TEST_F(MeshFile, OddButWholeFilesGiveTheCube) {
  std::string shouted = folder.read("text.stl");
  std::ranges::transform(shouted, shouted.begin(), [](unsigned char c) { return std::toupper(c); });
  std::string starts_with_line_feed = folder.read("binary.ply");
  starts_with_line_feed[starts_with_line_feed.find("end_header\n") + 11] = '\n';
  folder.write("data/my cübe.bin", folder.read("data/cube.bin"));
  const std::map<std::string, std::string> files{
      {"shouted.stl", shouted},
      {"padded.stl", folder.read("binary.STL") + "\r\n"},
      {"line_feed.ply", starts_with_line_feed},
      {"indented.obj", " " + std::regex_replace(folder.read("cube.obj"), std::regex("\n"), "\n \t")},
      {"uri.gltf", std::regex_replace(folder.read("cube.gltf"), std::regex("cube.bin"), "my%20c%C3%BCbe.bin")}};
  for (const auto& [name, bytes] : files)
    EXPECT_NEAR(enclosed_volume(load_mesh(folder.write(name, bytes))), 1, 1e-6) << name;
}

TEST_F(MeshFile, NumbersNeedNoLeadingZero) {
  const auto bounds =
      bounds_of(load_mesh(folder.write("bare.obj", "v .5 0 0\nv -.25 1 0\nv 0 0.5 +.5\nf 1 2 3\n")).data().vertices);
  EXPECT_EQ(bounds.low, dvec3(-0.25, 0, 0));
  EXPECT_EQ(bounds.high, dvec3(0.5, 1, 0.5));
}

TEST_F(MeshFile, ACutOffFileIsRefused) {
  for (const std::string& name : names) {
    const std::string whole = folder.read(name);
    for (const std::size_t kept : {std::size_t{0}, std::size_t{20}, whole.size() - 19}) {
      folder.write("cut " + name, whole.substr(0, kept));
      expect_refused("cut " + name, "cut off");
    }
  }
}

TEST_F(MeshFile, WhatIsNoMeshIsRefusedByCause) {
  expect_refused("gone.obj", "No such file");
  expect_refused(folder.write("cube.blend", "BLENDER").filename().string(), "export it as .obj");
  expect_refused(folder.write("lines.obj", "v 0 0 0\nv 1 0 0\nv 1 1 0\nl 1 2 3\n").filename().string(),
                 "holds no faces");
  std::filesystem::remove(folder / "data/cube.bin");
  expect_refused("cube.gltf", "cube.bin, which is missing");
}

TEST(BuiltinMesh, IsWoundOutwardAndAboutAMetreAcross) {
  for (const char* name : {"builtin:rock", "builtin:knot"}) {
    EXPECT_GT(enclosed_volume(load_mesh(name)), 0.05);
    EXPECT_NEAR(largest(bounds_of(load_mesh(name).data().vertices).size()), 1, 0.1);
  }
}

TEST(MeshLimits, AGltfFileThatWouldOverflowTheStackIsRefused) {
  const Folder folder;
  const auto refusal = [&folder](const std::string& more) {
    return refusal_of([&] { load_mesh(folder.write("a.gltf", R"({"asset": {"version": "2.0"}, )" + more + "}")); });
  };
  EXPECT_THAT(refusal(R"("extras": )" + std::string(200'000, '[')), testing::HasSubstr("limit of 32"));
  std::string nodes;
  for (int node = 1; node < 600; ++node) nodes += R"({"children": [)" + std::to_string(node) + "]},";
  EXPECT_THAT(refusal(R"("nodes": [)" + nodes + "{}]"), testing::HasSubstr("more than 500 deep"));
  EXPECT_THAT(refusal(R"("nodes": [{"children": [1, 1]}, {}])"), testing::HasSubstr("two parents"));
  EXPECT_THAT(refusal(R"("nodes": [{"children": [1]}, {"children": [0]}])"), testing::HasSubstr("inside itself"));
}

TEST(MeshLimits, EachCopyOfASharedMeshCounts) {
  const Folder folder;
  folder.write("a.bin", std::string(std::size_t{36} * 10'000, '\0'));
  std::string nodes = R"({"mesh": 0})";
  std::string roots = "0";
  for (int node = 1; node < 2001; ++node) {
    nodes += R"(, {"mesh": 0})";
    roots += "," + std::to_string(node);
  }
  const std::string text = R"({"asset": {"version": "2.0"}, "buffers": [{"uri": "a.bin", "byteLength": 360000}],
    "bufferViews": [{"buffer": 0, "byteLength": 360000}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 30000, "type": "VEC3"}], "scene": 0, "nodes": [)" +
                           nodes + R"(], "scenes": [{"nodes": [)" + roots + "]}]}";
  EXPECT_THAT(refusal_of([&] { load_mesh(folder.write("a.gltf", text)); }), testing::HasSubstr("20010000 triangles"));
}

TEST(MeshLimits, TooManyTrianglesAreCountedBeforeTheyAreLoaded) {
  const Folder folder;
  const auto refusal = [&folder](const std::string& name, const std::string& start, std::uintmax_t size) {
    const std::filesystem::path path = folder.write(name, start);
    std::filesystem::resize_file(path, std::max<std::uintmax_t>(size, start.size()));
    return refusal_of([&] { load_mesh(path); });
  };
  const auto too_many = testing::HasSubstr("has 20000001 triangles");
  EXPECT_THAT(refusal("a.stl", "", 84 + std::uintmax_t{50} * 20'000'001), too_many);
  EXPECT_THAT(refusal("a.ply", "ply\nelement vertex 3\nelement face 20000001\nend_header\n", 300'000'000), too_many);
  EXPECT_THAT(refusal("a.gltf", R"({"asset": {"version": "2.0"}, "accessors": [{"count": 60000003}],
                                    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}]})",
                      0),
              too_many);
  EXPECT_THAT(refusal("a.gltf", R"({"asset": {"version": "2.0"}, "nodes": [{}], "scenes": [{"nodes": [0, 0]}]})", 0),
              testing::HasSubstr("in its scene twice"));
}

TEST(MeshLimits, AListThatWouldLeadBackIntoThePlyFileIsRefused) {
  const Folder folder;
  const std::string bytes =
      "ply\nformat binary_little_endian 1.0\nelement face 1000000000000\n"
      "property list uint64 uchar vertex_indices\nend_header\n\xf8" +
      std::string(7, '\xff');
  EXPECT_THAT(refusal_of([&] { load_mesh(folder.write("a.ply", bytes)); }), testing::HasSubstr("cut off or damaged"));
}

}  // namespace
}  // namespace upwell::test
