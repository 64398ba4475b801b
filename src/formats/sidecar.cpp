#include "formats/sidecar.hpp"

#include "base/words.hpp"
#include "formats/text/text.hpp"
#include "map/same_system.hpp"

namespace gridreach::detail {

SidecarList gdal_sidecars(const std::filesystem::path& raster) {
  SidecarList files;
  for (const char* ending : {".aux.xml", ".ovr", ".ovr.aux.xml", ".msk", ".msk.ovr"})
    files.push_back({.output = raster, .ending = ending, .replaces_extension = false});
  return files;
}

SidecarList world_files(const std::filesystem::path& raster, bool has_own_position) {
  const std::string extension = lower_case(raster.extension().string());
  const std::vector<std::string> owners =
      extension == ".png" ? std::vector{extension} : std::vector<std::string>{".tif", ".tiff"};
  SidecarList files{{.output = raster, .ending = cat('.', extension[1], extension.back(), 'w'), .only_for = owners},
                    {.output = raster, .ending = extension + 'w', .only_for = owners},
                    {.output = raster, .ending = ".wld"}};
  for (Sidecar& file : files) file.is_right = [=](const std::string&) { return has_own_position; };
  return files;
}

Sidecar prj_file(const std::filesystem::path& output, const Georeference& system, const std::string& text) {
  const auto is_right = [system](const std::string& other) {
    return has_crs(system) && have_same_crs(system, {.esri_text = other});
  };
  return {.output = output,
          .ending = ".prj",
          .content = text.empty() ? std::nullopt : std::optional(text),
          .is_right = is_right};
}

Sidecar csvt_file(const std::filesystem::path& output, const std::string& text) {
  return {.output = output,
          .ending = ".csvt",
          .only_for = {".csv", ".tsv"},
          .content = text.empty() ? std::nullopt : std::optional(text)};
}

}  // namespace gridreach::detail
