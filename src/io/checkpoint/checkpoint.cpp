#include "io/checkpoint/checkpoint.hpp"

#include <fmt/format.h>

#include <fstream>

#include "io/checkpoint/contents.hpp"
#include "io/flush.hpp"
#include "scene/scene_archive.hpp"
#include "upwell/checkpoint.hpp"
#include "world/access.hpp"

namespace upwell {
namespace io {
namespace {

constexpr std::size_t most_rows_bytes = 4 << 20;

void write_records(const ByteSink& sink, const World& world, const BakeExtras& bake) {
  SavedState state;
  Archive root = Archive::saving(state);
  Archive saved_world = root["world"];
  WorldAccess::save(world, saved_world);
  if (bake.archive) {
    Archive saved_bake = root["bake"];
    bake.archive(saved_bake);
  }

  RecordWriter records(sink, world.device().threads);
  const auto add = [&records](Content content) { records.add([held = std::move(content)] { return encode(held); }); };
  for (const Mesh& mesh : state.meshes) add(mesh);
  for (const fs::path& path : bake.tables) {
    std::ifstream table(path, std::ios::binary);
    while (table) {
      std::string text(most_rows_bytes, '\0');
      text.resize(table.read(text.data(), std::ssize(text)).gcount());
      add(Rows{path.filename().string(), std::move(text)});
    }
    if (!table.eof()) throw OutputError(fmt::format("cannot read {}: {}", path.string(), last_error().message()));
  }
  add(std::move(state.tree));
  WorldAccess::backend(world).save(add);
  add(End());
  records.finish();
}

ByteSource source_in(const fs::path& path) {
  const std::uintmax_t size = size_to_read(path);
  auto file = std::make_shared<std::ifstream>(path, std::ios::binary);
  if (!*file) fail_to_read(path, last_error().message());
  return {size, [file](std::span<std::byte> bytes) {
            if (!file->read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes)))
              throw Damage("a part of it cannot be read");
          }};
}

}  // namespace

void write_checkpoint(const fs::path& path, const World& world, const BakeExtras& bake) {
  write_unfinished(path, [&](std::ostream& out) {
    const auto sink = [&](std::span<const std::byte> bytes) {
      if (!out.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes))) fail_to_write(path, last_error());
    };
    write_records(sink, world, bake);
  });
}

template <class Work>
auto Checkpoint::naming(const Work& work) const {
  try {
    return work();
  } catch (const Damage& damage) {
    throw Damage(fmt::format("{} is damaged: {}", name_, damage.what()));
  } catch (const InputError& error) {
    throw InputError(fmt::format("cannot load {}: {}", name_, error.what()));
  }
}

Checkpoint::Checkpoint(const fs::path& path) : Checkpoint(source_in(path), path.string()) {}

Checkpoint::Checkpoint(ByteSource source, std::string name) : name_(std::move(name)) {
  naming([&] {
    for (records_ = std::make_unique<RecordReader>(std::move(source));;) {
      Content content = decode(records_->next());
      if (const auto* mesh = std::get_if<Mesh>(&content)) {
        state_.meshes.push_back(*mesh);
      } else if (const auto* rows = std::get_if<Rows>(&content)) {
        tables_[rows->name] += rows->text;
      } else if (auto* tree = std::get_if<Tree>(&content)) {
        state_.tree = std::move(*tree);
        return;
      } else {
        throw Damage("it has no state");
      }
    }
  });
}

Scene Checkpoint::scene() {
  Scene scene;
  naming([&] { Archive::loading(state_)["world"]["roster"]("scene", scene); });
  return scene;
}

World Checkpoint::load(const WorldOptions& options) {
  const std::unique_ptr<RecordReader> rest = std::move(records_);
  const auto read_liquid = [&records = *rest](const LiquidSink& sink) {
    Content content = decode(records.next());
    for (; std::holds_alternative<SavedLiquid>(content); content = decode(records.next()))
      sink(std::get<SavedLiquid>(std::move(content)));
    if (!std::holds_alternative<End>(content) || !records.at_end()) throw Damage("it does not end as it should");
  };
  return naming([&] {
    Archive saved = Archive::loading(state_)["world"];
    return WorldAccess::load(saved, options, read_liquid);
  });
}

}  // namespace io

void save_checkpoint(const World& world, const std::filesystem::path& path) {
  io::write_checkpoint(path, world);
  io::finish_file_durably(path);
}

std::vector<std::byte> save_checkpoint(const World& world) {
  io::Bytes all;
  io::write_records([&all](auto bytes) { all.insert(all.end(), bytes.begin(), bytes.end()); }, world, {});
  return all;
}

World load_checkpoint(const std::filesystem::path& path, const WorldOptions& options) {
  return io::Checkpoint(path).load(options);
}

World load_checkpoint(std::span<const std::byte> bytes, const WorldOptions& options) {
  return io::Checkpoint(io::source_of(bytes), "the checkpoint").load(options);
}

}  // namespace upwell
