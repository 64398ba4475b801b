// A file whose format has been found, and that can be read as a map or as a scene.
#pragma once

#include <string>
#include <vector>

#include "formats/pixels.hpp"
#include "formats/scene/legend.hpp"
#include "formats/text.hpp"
#include "gridreach/files.hpp"

namespace gridreach::detail {

class MapFile {
 public:
  /// `legend` may be null. All three must outlive this.
  MapFile(const Input& input, const LoadOptions& options, const Legend* legend);

  /// By the format's own meanings.
  [[nodiscard]] Map read_map();
  /// With `colours`, a picture's things have colours and not only brightness. This must outlive the scene.
  [[nodiscard]] Scene read_scene(bool colours);
  /// Gives the map what the file says of its place in the world, after read_scene().
  void describe(Map& map) const;

 private:
  enum class Format : std::uint8_t { binary, ascii_grid, table, ros, moving_ai, editor, text_map };
  [[nodiscard]] Format find_text_format(const Legend* legend) const;
  [[nodiscard]] std::unique_ptr<Raster> open_raster(Shade shade = Shade::luma) const;

  const Input& input_;
  const LoadOptions& options_;
  Format format_ = Format::binary;
  std::unique_ptr<Raster> first_opened_;
  std::string text_;
  std::vector<Line> lines_;
  std::optional<Map> base_;  // what cells are that no rule speaks of
  std::optional<World> world_;
};

}  // namespace gridreach::detail
