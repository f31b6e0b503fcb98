#include "io/report/gallery.hpp"

#include <fmt/format.h>

#include "io/bake/frame_ranges.hpp"
#include "io/bake/ply.hpp"
#include "io/report/html.hpp"
#include "io/report/sketch.hpp"

namespace upwell::io {
namespace {

/// Larger pictures would make a page that is too heavy to send.
constexpr std::uintmax_t most_picture_bytes = 4'000'000;

class Gallery {
 public:
  Gallery(const fs::path& folder, Painter painter, std::vector<std::string>& gaps)
      : folder_(folder), bake_(folder), painter_(std::move(painter)), gaps_(gaps) {}

  /// A rendered frame stands in for a wanted one near it.
  std::vector<int> choose(int most) const {
    const std::vector<int> frames =
        frames_where(0, bake_.frames() - 1, [this](int frame) { return is_rendered(frame) || parts_of(frame); });
    const int count = std::min(most, static_cast<int>(frames.size()));
    const double last = static_cast<double>(frames.size()) - 1;
    const double spacing = last / std::max(count - 1, 1);
    std::vector<int> chosen;
    for (int i = 0; i < count; ++i) {
      const double wanted = count == 1 ? last / 2 : i * spacing;
      std::vector<int> places = frames_where(static_cast<int>(std::max(std::ceil(wanted - spacing / 2), 0.0)),
                                             static_cast<int>(std::min(std::floor(wanted + spacing / 2), last)),
                                             [&](int place) { return is_rendered(frames[place]); });
      if (places.empty()) places = {static_cast<int>(std::lround(wanted))};
      const int frame = frames[std::ranges::min(places, {}, [wanted](int place) { return std::abs(place - wanted); })];
      if (chosen.empty() || chosen.back() < frame) chosen.push_back(frame);
    }
    return chosen;
  }

  std::string figure(int frame) {
    const std::string caption =
        fmt::format("Frame {} <span>{}</span>", frame, quantity(bake_.stats()[frame].time, "s"));
    try {
      return fmt::format("<figure class=\"card still\">{}<figcaption>{}</figcaption></figure>\n", picture(frame),
                         caption);
    } catch (const InputError& error) {
      gaps_.push_back(fmt::format("frame {} is not shown: {}", frame, error.what()));
      return {};
    }
  }

  bool has_sketches() const { return sketcher_.has_value(); }

 private:
  fs::path render_of(int frame) const { return folder_ / "render" / fmt::format("{:04}.png", frame); }

  bool is_rendered(int frame) const {
    std::error_code error;
    return fs::file_size(render_of(frame), error) <= most_picture_bytes && !error && !was_meshed_since(frame);
  }

  /// The header is asked too, since copying a bake changes the times of its files.
  bool was_meshed_since(int frame) const {
    const fs::path surface = folder_ / frame_file("surface", frame);
    std::error_code error;
    return fs::last_write_time(surface, error) > fs::last_write_time(render_of(frame), error) &&
           !remeshed_settings(surface).empty();
  }

  /// What to sketch from.
  std::optional<FrameParts> parts_of(int frame) const {
    for (const bool surface : {true, false}) {
      const FrameParts parts{.surface = surface, .particles = !surface};
      if (bake_.has(frame, parts)) return parts;
    }
    return std::nullopt;
  }

  std::string picture(int frame) {
    const auto image = [frame](const std::string& bytes) {
      return fmt::format(R"(<img alt="The liquid in frame {}" src="{}">)", frame, data_address(bytes));
    };
    if (is_rendered(frame)) {
      const std::string bytes = read_file(render_of(frame), most_picture_bytes);
      if (bytes.starts_with("\x89PNG") && bytes.ends_with("IEND\xAE\x42\x60\x82")) return image(bytes);
    }
    // It is read first, so that damage is not taken for a fault of the painter.
    const Frame content = bake_.read(frame, parts_of(frame).value_or(FrameParts()));
    try {
      if (painter_) return image(painter_(bake_, frame));
    } catch (const Error& error) {
      gaps_.push_back(fmt::format("the pictures are only sketches: {}", error.what()));
      painter_ = nullptr;
    }
    if (!sketcher_) sketcher_.emplace(bake_.scene());
    return sketcher_->svg(content);
  }

  const fs::path& folder_;
  BakeReader bake_;
  Painter painter_;
  std::vector<std::string>& gaps_;
  std::optional<Sketcher> sketcher_;
};

}  // namespace

std::string gallery_html(const fs::path& folder, const ReportOptions& options, std::vector<std::string>& gaps,
                         const std::stop_token& stop) {
  try {
    Gallery gallery(folder, options.painter, gaps);
    std::string figures;
    for (const int frame : gallery.choose(options.pictures)) {
      if (!stop.stop_requested()) figures += gallery.figure(frame);
    }
    if (figures.empty()) return {};
    return fmt::format("{}<div class=\"stills\">\n{}</div>\n",
                       gallery.has_sketches() ? "<p>A sketch shows the tank from its side. Liquid is stronger where "
                                                "there is more of it, and solids are cut through their middles.</p>"
                                              : "",
                       figures);
  } catch (const InputError& error) {
    gaps.push_back(fmt::format("there are no pictures: {}", error.what()));
    return {};
  }
}

}  // namespace upwell::io
