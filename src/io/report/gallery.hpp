#pragma once

#include "io/files.hpp"
#include "upwell/report.hpp"

namespace upwell::io {

/// Figures of frames that are spread over a bake. Each is from its render/, or else from the painter, or else a sketch.
/// What goes wrong on the way is added to `gaps`.
std::string gallery_html(const fs::path& folder, const ReportOptions& options, std::vector<std::string>& gaps,
                         const std::stop_token& stop);

}  // namespace upwell::io
