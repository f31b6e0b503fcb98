#include "io/motion/gltf_file.hpp"

#include <fmt/format.h>

#include <cstring>
#include <limits>
#include <utility>

#include "base/utf8_path.hpp"
#include "io/mesh/tidy.hpp"
#include "io/nesting.hpp"
#include "scene/limits.hpp"
#include "upwell/error.hpp"

namespace upwell::io {
namespace {

std::string_view slice(std::string_view bytes, std::size_t offset, std::size_t size) {
  if (offset > bytes.size() || size > bytes.size() - offset) refuse_damaged("its data ends too soon");
  return bytes.substr(offset, size);
}

template <class T>
T value_at(std::string_view bytes, std::size_t offset) {
  T value{};
  std::memcpy(&value, slice(bytes, offset, sizeof value).data(), sizeof value);
  return value;
}

/// Takes a length, a type and the data from the front of a GLB's chunks.
std::string_view take_chunk(std::string_view& chunks) {
  constexpr std::size_t header = 8;
  const std::string_view data = slice(chunks, header, value_at<std::uint32_t>(chunks, 0));
  chunks.remove_prefix(header + data.size());
  return data;
}

std::string from_base64(std::string_view text) {
  constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string bytes;
  std::size_t bits = 0;
  int count = 0;
  for (const char letter : text.substr(0, text.find('='))) {
    const std::size_t digit = digits.find(letter);
    if (digit == std::string_view::npos) refuse_damaged("a buffer is not base64");
    bits = bits << 6 | digit;
    count += 6;
    if (count < 8) continue;
    count -= 8;
    bytes += static_cast<char>(bits >> count);
  }
  return bytes;
}

/// Integers stand for fractions of their range. A stride of 0 means that the elements are packed.
template <class T>
std::vector<glm::dvec4> read_elements(std::string_view bytes, std::size_t count, int width, std::size_t stride) {
  std::vector<glm::dvec4> elements;
  for (std::size_t offset = 0; elements.size() < count; offset += stride > 0 ? stride : width * sizeof(T)) {
    glm::dvec4& element = elements.emplace_back(0);
    for (int i = 0; i < width; ++i) {
      element[i] = value_at<T>(bytes, offset + i * sizeof(T));
      if (std::is_integral_v<T>) element[i] = std::max(element[i] / std::numeric_limits<T>::max(), -1.0);
      if (!std::isfinite(element[i])) refuse_damaged("its animation holds a number that is not finite");
    }
  }
  return elements;
}

using Parents = std::vector<std::size_t>;
constexpr std::size_t no_parent = std::numeric_limits<std::size_t>::max();

// Assimp copies a node for each parent or scene that lists it, and descends by recursion.
Parents parents_of(const nlohmann::json& nodes) {
  Parents parents(nodes.size(), no_parent);
  for (std::size_t node = 0; node < nodes.size(); ++node) {
    if (!nodes.at(node).contains("children")) continue;
    for (const nlohmann::json& child : nodes[node]["children"]) {
      if (!child.is_number_unsigned() || child >= nodes.size()) continue;
      if (std::exchange(parents[child], node) != no_parent) refuse_damaged("a node has two parents");
    }
  }
  return parents;
}

void require_distinct_roots(const nlohmann::json& scenes, const Parents& parents) {
  for (const nlohmann::json& scene : scenes) {
    const auto roots = scene.value("nodes", std::vector<std::size_t>());
    std::vector<bool> listed(parents.size());
    for (const std::size_t root : roots) {
      if (root >= parents.size()) continue;
      if (listed[root] || parents[root] != no_parent) refuse_damaged("a node is in its scene twice");
      listed[root] = true;
    }
  }
}

void require_shallow_trees(const Parents& parents) {
  for (std::size_t node = 0; node < parents.size(); ++node) {
    int generation = 1;
    for (std::size_t above = parents[node]; above != no_parent; above = parents[above]) {
      if (above == node || generation == std::ssize(parents)) refuse_damaged("a node is inside itself");
      if (generation++ == limits::node_generations) {
        throw InputError(
            fmt::format("has nodes inside each other more than {} deep, which is the limit", limits::node_generations));
      }
    }
  }
}

}  // namespace

void refuse_damaged(const std::string& sign) {
  throw InputError(fmt::format("is cut off or damaged ({}); copy or export it again", sign));
}

void refuse_damaged(const nlohmann::json::exception& error) {
  const std::string_view text = error.what();
  refuse_damaged(fmt::format("{:.120}", text.substr(text.find(' ') + 1)));  // After the exception's id.
}

void refuse_missing(const fs::path& needed) {
  throw InputError(fmt::format("needs {}, which is missing; copy it too, or export a .glb", needed.string()));
}

GltfFile::GltfFile(const fs::path& path, std::map<fs::path, std::string>& files)
    : folder_(path.parent_path()), files_(files) {
  std::string_view text = files.at(path);
  if (text.starts_with("glTF")) {
    constexpr std::size_t header = 12;
    std::string_view chunks = slice(text, header, value_at<std::uint32_t>(text, 8) - header);
    text = take_chunk(chunks);
    if (!chunks.empty()) binary_ = take_chunk(chunks);
  }
  if (too_deep_at(text)) throw InputError(fmt::format("is nested deeper than the limit of {}", limits::nesting));
  json_ = nlohmann::json::parse(text);
  if (!json_.at("asset").at("version").get<std::string>().starts_with("2.")) {
    throw InputError("is not glTF 2; export it again as glTF 2.0");
  }
  const Parents parents = parents_of(list("nodes"));
  require_shallow_trees(parents);
  require_distinct_roots(list("scenes"), parents);
}

const nlohmann::json& GltfFile::list(const std::string& name) const {
  static const nlohmann::json empty = nlohmann::json::array();
  return json_.contains(name) ? json_.at(name) : empty;
}

std::string_view GltfFile::buffer(std::size_t index) {
  if (decoded_.contains(index)) return decoded_[index];
  const std::string uri = list("buffers").at(index).value("uri", "");
  if (uri.empty()) return binary_;
  if (uri.starts_with("data:")) return decoded_[index] = from_base64(std::string_view(uri).substr(uri.find(',') + 1));
  const bool as_written = fs::is_regular_file(folder_ / utf8_path(uri));
  const fs::path path = (folder_ / utf8_path(as_written ? uri : percent_decoded(uri))).lexically_normal();
  if (!fs::is_regular_file(path)) refuse_missing(path);
  if (!files_.contains(path)) files_.emplace(path, read_file(path, limits::mesh_bytes));
  return files_.at(path);
}

std::vector<glm::dvec4> GltfFile::read_accessor(std::size_t index, int width) {
  constexpr std::size_t none = 0;
  const nlohmann::json& accessor = list("accessors").at(index);
  if (accessor.at("type").get<std::string>() != (width == 1 ? "SCALAR" : fmt::format("VEC{}", width))) {
    refuse_damaged(fmt::format("accessor {} has the wrong type", index));
  }
  const bool plain = accessor.contains("bufferView") && !accessor.contains("sparse");
  const nlohmann::json view = plain ? list("bufferViews").at(accessor.at("bufferView").get<std::size_t>()) : accessor;
  if (!plain || view.contains("extensions")) {
    throw InputError("has a sparse or compressed animation; export it again without compression");
  }
  const auto count = accessor.at("count").get<std::size_t>();
  // A cubic key has two tangents beside its value.
  if (count > (width == 1 ? 1 : 3) * limits::motion_keys) {
    throw InputError(fmt::format("has more than {} keys, which is the limit; thin them out", limits::motion_keys));
  }
  std::string_view bytes = slice(buffer(view.at("buffer")), view.value("byteOffset", none), view.at("byteLength"));
  bytes.remove_prefix(slice(bytes, 0, accessor.value("byteOffset", none)).size());
  const std::size_t stride = view.value("byteStride", none);
  switch (accessor.at("componentType").get<int>()) {
    case 5120:
      return read_elements<std::int8_t>(bytes, count, width, stride);
    case 5121:
      return read_elements<std::uint8_t>(bytes, count, width, stride);
    case 5122:
      return read_elements<std::int16_t>(bytes, count, width, stride);
    case 5123:
      return read_elements<std::uint16_t>(bytes, count, width, stride);
    case 5126:
      return read_elements<float>(bytes, count, width, stride);
    default:
      refuse_damaged(fmt::format("accessor {} has the wrong component type", index));
  }
}

}  // namespace upwell::io
