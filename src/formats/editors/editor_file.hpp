// Tiled and LDtk files, which can only be read with a legend.
#pragma once

#include "formats/raster.hpp"
#include "formats/scene.hpp"
#include "formats/source.hpp"

namespace gridreach::detail {

/// Decides from the first characters of the text.
bool looks_like_editor_file(const Source& source);

Scene read_editor_file(const Source& source, Shade shade);

/// Always throws InputError: for an error in the file if there is one, and otherwise because a legend is needed.
Map refuse_editor_file(const Source& source);
/// Throws InputError, which says how to get a legend.
[[noreturn]] void refuse_without_legend(const Input& input);

}  // namespace gridreach::detail
