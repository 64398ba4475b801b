#include "report/outputs.hpp"

#include <algorithm>

#include "base/words.hpp"
#include "formats/formats.hpp"
#include "formats/text/text.hpp"
#include "formats/transfers.hpp"
#include "report/sidecar_owners.hpp"
#include "report/tables/table_file.hpp"

namespace gridreach::detail {
namespace {

const Format& format_of(const std::filesystem::path& file) {
  if (const Format* format = find_output_format(file)) return *format;
  throw UsageError(cat(file.string(), ": the extension chooses an output's format; use one of ",
                       list(output_extensions()), ", .png, .html, or for a route .geojson or .gpkg"));
}

std::vector<std::string> names_of(const std::vector<std::filesystem::path>& files) {
  std::vector<std::string> names(files.size());
  std::ranges::transform(files, names.begin(),
                         [](const std::filesystem::path& file) { return file.filename().string(); });
  return names;
}

bool sidecar_matches(const std::filesystem::path& file, const Sidecar& side) {
  if (std::error_code absent; (!side.content && !side.is_right) || !std::filesystem::is_regular_file(file, absent))
    return false;
  const std::string text = Input(file).bytes(0, 1 << 20);
  return text == side.content || (side.is_right && side.is_right(text));
}

// These formats store their coordinate system only in a .prj file.
bool would_read_a_prj(const std::filesystem::path& file) {
  const auto extensions = {".shp", ".asc", ".bil", ".bip", ".bsq", ".flt", ".sdat", ".grd"};
  return std::ranges::count(extensions, lower_case(file.extension().string())) > 0;
}

}  // namespace

PictureFormat picture_format(const std::filesystem::path& file) {
  const std::string extension = lower_case(file.extension().string());
  if (extension == ".png") return PictureFormat::png;
  return extension == ".html" || extension == ".htm" ? PictureFormat::page : PictureFormat::none;
}

bool holds_grid(const std::filesystem::path& file) {
  return picture_format(file) == PictureFormat::none && !is_vector_format(file);
}

void require_output_format(const std::filesystem::path& file, bool has_line) {
  if (has_line && is_vector_format(file)) return require_table_format(file);
  if (picture_format(file) == PictureFormat::none) format_of(file);
}

void require_formats_for_volume(std::span<const std::filesystem::path> files, const std::filesystem::path& table) {
  for (const std::filesystem::path& file : files) {
    if (std::ranges::count(std::array{".npy", ".tif", ".tiff", ".png"}, lower_case(file.extension().string())) == 0)
      throw UsageError(file.string() + ": a volume is written to .npy or .tif, and its picture to .png");
  }
  if (is_vector_format(table)) throw UsageError(table.string() + ": a volume's table is written to .csv");
}

Outputs::Outputs(std::span<const std::filesystem::path> files, const std::filesystem::path& table, OutputInfo info)
    : origin_(info.origin), named_(files.begin(), files.end()) {
  if (origin_.volume) require_formats_for_volume(files, table);
  if (!table.empty()) named_.push_back(table);
  info.set_sidecars = [this](const SidecarList& some) { set_sidecars(some); };
  for (const std::filesystem::path& file : files) {
    if (picture_format(file) == PictureFormat::png) {
      set_sidecars(gdal_sidecars(file));
      set_sidecars(world_files(file, false));
    }
    if (!holds_grid(file)) continue;
    const Format& format = format_of(file);
    writers_.push_back(format.open_writer(open(file), info));
  }
}

bool Outputs::is_input(const std::filesystem::path& file) const {
  std::error_code absent;
  if (std::ranges::count(origin_.input_digests, path_digest(file)) > 0 && std::filesystem::exists(file, absent))
    return true;
  return std::ranges::any_of(
      origin_.inputs, [&](const std::string& input) { return std::filesystem::equivalent(file, input, absent); });
}

bool Outputs::is_open(const std::filesystem::path& file) const {
  return std::ranges::any_of(files_, [&](const OutputFile& one) { return is_same_file(one.name(), file); });
}

// If the output is a symbolic link, a program that opens its target looks for sidecar files next to the target.
void Outputs::set_sidecars(const SidecarList& files) {
  for (Sidecar side : files) {
    set_sidecar(side);
    std::error_code absent;
    if (!std::filesystem::is_symlink(side.output, absent) || !std::filesystem::exists(side.output, absent)) continue;
    side.output = std::filesystem::canonical(side.output, absent);
    set_sidecar(side);
  }
}

void Outputs::set_sidecar(const Sidecar& side) {
  const SidecarOwners found(side, named_);
  if (is_open(found.own_path)) return;  // already written for another output of this map
  std::error_code absent;
  const bool is_own = std::filesystem::exists(side.output, absent) && found.other_owners.empty();
  bool is_there = false;
  for (const std::filesystem::path& file : found.existing) {
    if (is_own && !is_input(file) && !std::filesystem::is_symlink(file, absent)) {
      stale_.push_back(file);
    } else if (sidecar_matches(file, side)) {
      is_there |= is_same_file(file, found.own_path);
      if (side.content) wanted_.push_back(file);
    } else {
      const bool is_orphan = found.other_owners.empty() && !is_input(file);
      throw InputError(cat(side.output.string(), ": a GIS would read ", file.string(), " with it, and that file ",
                           found.other_owners.empty() ? "was not written for it"
                                                      : "may belong to " + list(names_of(found.other_owners), 6),
                           "; choose another name", is_orphan ? ", or delete that file" : ""));
    }
  }
  if (!side.content || is_there) return;
  if (const auto other = std::ranges::find_if(found.other_owners, would_read_a_prj);
      found.existing.empty() && other != found.other_owners.end()) {
    throw InputError(cat(side.output.string(), ": its ", found.own_path.filename().string(),
                         " would also give a coordinate system to ", other->filename().string(),
                         "; choose another name"));
  }
  open(found.own_path).append(*side.content);
  wanted_.push_back(found.own_path);
}

OutputFile& Outputs::open(const std::filesystem::path& file) {
  if (is_input(file))
    throw InputError(file.string() + ": this is an input, and would be overwritten; choose another name");
  return files_.emplace_back(file);
}

void Outputs::write_row(const void* numbers, const Word* voids) {
  for (const auto& writer : writers_) writer->write(numbers, voids);
}

void Outputs::commit() {
  for (const auto& writer : writers_) writer->finish();
  for (OutputFile& file : files_) file.close();
  for (const std::filesystem::path& file : stale_) {
    if (std::ranges::any_of(wanted_, [&](const auto& other) { return is_same_file(file, other); })) continue;
    try_to(file.string(), "removed", [&] { std::filesystem::remove(file); });
  }
  for (OutputFile& file : files_) file.commit();
}

}  // namespace gridreach::detail
