#include "report/sidecar_owners.hpp"

#include <algorithm>

#include "formats/text/text.hpp"

namespace gridreach::detail {
namespace {

std::filesystem::path plain_path(const std::filesystem::path& path) {
  std::error_code absent;
  return std::filesystem::weakly_canonical(std::filesystem::absolute(path, absent), absent);
}

bool can_own(const Sidecar& side, const std::string& extension) {
  if (!side.only_for.empty()) return std::ranges::count(side.only_for, extension) > 0;
  const auto sidecars = {".prj", ".csvt", ".wld", ".tfw", ".tifw", ".tiffw", ".pgw", ".pngw"};
  const auto without_sidecars = {".html", ".htm", ".npy", ".geojson", ".gpkg", ".json", ".toml"};
  return std::ranges::count(sidecars, extension) + std::ranges::count(without_sidecars, extension) == 0;
}

}  // namespace

bool is_same_file(const std::filesystem::path& one, const std::filesystem::path& other) {
  std::error_code absent;
  return std::filesystem::equivalent(one, other, absent) || plain_path(one) == plain_path(other);
}

// FNV-1a. Pickles hold it, so it never changes.
std::uint64_t path_digest(const std::filesystem::path& file) {
  std::uint64_t digest = 0xCBF29CE484222325;
  for (const char byte : plain_path(file).string())
    digest = (digest ^ static_cast<unsigned char>(byte)) * 0x100000001B3;
  return digest;
}

SidecarOwners::SidecarOwners(const Sidecar& side, std::span<const std::filesystem::path> outputs) {
  const auto start_of = [&](const std::filesystem::path& file) {
    return (side.replaces_extension ? file.stem() : file.filename()).string();
  };
  const std::filesystem::path folder = side.output.parent_path();
  own_path = folder / (start_of(side.output) + side.ending);
  const std::string start = lower_case(start_of(side.output));
  std::error_code unreadable;
  for (const auto& entry : std::filesystem::directory_iterator(folder.empty() ? "." : folder, unreadable)) {
    const std::filesystem::path file = folder / entry.path().filename();
    if (lower_case(file.filename().string()) == start + side.ending) {
      existing.push_back(file);
    } else if (lower_case(start_of(file)) == start && can_own(side, lower_case(file.extension().string())) &&
               !entry.is_directory(unreadable) &&
               std::ranges::none_of(outputs, [&](const auto& output) { return is_same_file(file, output); })) {
      other_owners.push_back(file);
    }
  }
  if (std::error_code absent; unreadable && existing.empty() && std::filesystem::exists(own_path, absent)) {
    existing = other_owners = {own_path};  // the folder cannot be listed, so any file may own it
  }
  std::ranges::sort(other_owners);
}

}  // namespace gridreach::detail
