#include "formats/output_file.hpp"

#include <algorithm>
#include <atomic>

#include "base/words.hpp"
#include "formats/transfers.hpp"

namespace gridreach::detail {

namespace fs = std::filesystem;

namespace {

// Follows symbolic links, even if the final target does not exist yet.
fs::path resolve_symlinks(const fs::path& path) {
  constexpr int most_links = 40;
  fs::path target = path;
  for (int links = 0; fs::is_symlink(target); ++links) {
    if (links == most_links) throw std::system_error(std::make_error_code(std::errc::too_many_symbolic_link_levels));
    target = target.parent_path() / fs::read_symlink(target);
  }
  return fs::weakly_canonical(target);
}

}  // namespace

OutputFile::OutputFile(const fs::path& path) : name_(path.string()) {
  target_ = try_to(name_, "written", [&] { return resolve_symlinks(path); });
  std::error_code ignored;
  const fs::file_status old = fs::status(target_, ignored);
  if (fs::exists(old)) {
    if (!fs::is_regular_file(old)) throw InputError(name_ + ": cannot be written: it is not an ordinary file");
    try_to(name_, "written", [&] { os::require_writable(target_); });
  }
  create_temporary();
  if (fs::exists(old)) fs::permissions(temporary_, old.permissions() & fs::perms::all, ignored);
}

void OutputFile::create_temporary() {
  static std::atomic<int> serial = 0;
  while (!file_) {
    temporary_ = target_.parent_path() / cat(".gridreach-", os::process_id(), '-', serial++, ".part");
    removal_.emplace(temporary_);
    try {
      file_.emplace(temporary_, os::File::Mode::create);
    } catch (const std::system_error& error) {
      if (error.code() != std::errc::file_exists) fail_to(name_, "written", error.code());
    }
  }
}

OutputFile::~OutputFile() {
  file_.reset();
  std::error_code gone_if_committed;
  fs::remove(temporary_, gone_if_committed);
}

void OutputFile::write_at(std::uint64_t offset, std::string_view bytes) {
  while (!bytes.empty()) {
    const std::size_t some = try_to(name_, "written", [&] { return file_->write_at(offset, bytes); });
    bytes.remove_prefix(some);
    offset += some;
  }
  size_ = std::max(size_, offset);
}

std::string OutputFile::read_back(std::uint64_t offset, std::size_t count) const {
  std::string bytes(std::min<std::uint64_t>(count, size_ - offset), '\0');
  for (std::size_t done = 0, some = 1; done < bytes.size() && some > 0; done += some) {
    some = try_to(name_, "written",
                  [&] { return file_->read_at(offset + done, bytes.data() + done, bytes.size() - done); });
  }
  return bytes;
}

void OutputFile::close() {
  try {
    file_->close();
  } catch (const std::system_error& error) {  // also after an interrupt, because close cannot be retried
    fail_to(name_, "written", error.code());
  }
}

void OutputFile::commit() {
  close();
  try_to(name_, "written", [&] { fs::rename(temporary_, target_); });
}

void require_can_write(const fs::path& path) { const OutputFile never_committed(path); }

void fail_to(std::string_view name, const char* verb, const std::error_code& cause) {
  throw InputError(cat(name, ": cannot be ", verb, ": ", cause.message()));
}

void write_to(os::Stream stream, std::string_view text) {
  const char* name = stream == os::Stream::out ? "standard output" : "standard error";
  while (!text.empty()) text.remove_prefix(try_to(name, "written", [&] { return os::write_some(stream, text); }));
}

}  // namespace gridreach::detail
