#pragma once

#include "io/report/records.hpp"

namespace upwell::io {

/// How every report starts, which tells one from a file of the user's.
inline constexpr std::string_view page_opening =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<meta name=\"generator\" content=\"Upwell\">\n";

struct Page {
  /// Plain text.
  std::string title;
  std::string scene_text;
  /// HTML.
  std::string gallery;
};

/// It has no script, and forbids itself to load anything.
std::string page_html(const Page& page, const Scene& scene, const Records& records);

}  // namespace upwell::io
