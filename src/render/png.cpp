#include <stb_image_write.h>

#include "io/files.hpp"
#include "upwell/render.hpp"

namespace upwell {

void save_png(const std::filesystem::path& path, const Picture& picture) {
  if (picture.width < 1 || picture.height < 1 ||
      picture.pixels.size() != std::size_t{4} * picture.width * picture.height) {
    throw InputError("save_png: a picture needs four bytes for each of its pixels");
  }
  io::write_file(path, [&picture](std::ostream& out) {
    const auto write = [](void* stream, void* bytes, int count) {
      static_cast<std::ostream*>(stream)->write(static_cast<const char*>(bytes), count);
    };
    if (stbi_write_png_to_func(write, &out, picture.width, picture.height, 4, picture.pixels.data(), 0) == 0)
      throw std::bad_alloc();
  });
}

}  // namespace upwell
