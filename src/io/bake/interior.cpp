#include "io/bake/interior.hpp"

#include <fmt/format.h>

#include "base/archive.hpp"
#include "io/checkpoint/contents.hpp"
#include "scene/limits.hpp"

namespace upwell::io {

std::string interior_file(int frame) { return fmt::format("interior/{:04}.stocks", frame); }

void save_interior(const fs::path& path, std::span<const SavedStocks> stocks) {
  write_file(path, [stocks](std::ostream& out) {
    RecordWriter records(
        [&out](auto bytes) { out.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes)); }, 1);
    const LiquidSink add = [&records](SavedLiquid piece) {
      records.add([held = Content(std::move(piece))] { return encode(held); });
    };
    LiquidCutter cutter(add);
    for (const SavedStocks& block : stocks) cutter.add(block);
    cutter.finish(0);
    records.add([] { return encode(End()); });
    records.finish();
  });
}

SavedLiquid load_interior(const fs::path& path) {
  const std::string bytes = read_file(path, limits::mesh_bytes);
  try {
    RecordReader records(source_of(std::as_bytes(std::span(bytes))));
    SavedLiquid all;
    for (Content content = decode(records.next()); !std::holds_alternative<End>(content);
         content = decode(records.next())) {
      const auto* piece = std::get_if<SavedLiquid>(&content);
      if (piece == nullptr) throw Damage("it holds more than an inventory");
      all.stocks.insert(all.stocks.end(), piece->stocks.begin(), piece->stocks.end());
    }
    return all;
  } catch (const InputError& error) {
    fail_to_read(path, error.what());
  }
}

}  // namespace upwell::io
