#include "formats/input.hpp"

#include <algorithm>
#include <utility>

#include "base/buffer.hpp"
#include "base/notify.hpp"
#include "base/words.hpp"
#include "formats/text/text.hpp"
#include "formats/transfers.hpp"

namespace gridreach::detail {

namespace {

bool is_name_for_gdal(const std::filesystem::path& path) {
  std::error_code absent;
  if (std::filesystem::is_directory(path, absent)) {
    const std::string extension = lower_case((path / "").parent_path().extension().string());
    return extension == ".gdb" || extension == ".zarr" || std::filesystem::exists(path / "hdr.adf", absent);
  }
  if (std::filesystem::exists(path, absent)) return false;
  const std::string name = path.string();
  const std::size_t first = name.find(':'), last = name.rfind(':');
  if (first == std::string::npos) return name.starts_with("/vsi");
  const std::string start = name.substr(0, first);
  const bool names_a_driver =
      first > 1 && start == upper_case(start) && start.find_first_of("./\\") == std::string::npos;
  return names_a_driver || name.find("://") != std::string::npos ||
         std::filesystem::exists(name.substr(0, last), absent);
}

}  // namespace

Input Input::of_data_set(const std::filesystem::path& path) {
  if (!is_name_for_gdal(path)) return Input(path);
  Input input("", path.string());
  input.is_only_a_name_ = true;
  return input;
}

void Input::add_files_read(const std::vector<std::string>& files) const {
  for (const std::string& file : files) {
    if (std::ranges::count(shared_->files_read, file) == 0) shared_->files_read.push_back(file);
  }
}

Input::Input(const std::filesystem::path& path)
    : name_(path == "-" ? "standard input" : path.string()), path_(path == "-" ? "" : path) {
  if (std::error_code absent; path != "-" && is_directory(path, absent))
    fail("cannot be read: Is a directory; name the files in it, as in " + (path / "*.tmx").generic_string());
  const auto mode = path == "-" ? os::File::Mode::standard_input : os::File::Mode::read;
  file_ = try_to(name_, "read", [&] { return std::make_unique<os::File>(path, mode); });
  shared_->files_read.push_back((path == "-" ? os::standard_input_path() : std::filesystem::absolute(path)).string());
  if (const auto size = try_to(name_, "read", [&] { return file_->size(); })) {
    size_ = *size;
  } else {
    read_pipe();
  }
}

void Input::read_pipe() {
  for (std::size_t some = 1; some > 0; size_ += some) {
    if (size_ == content_.size()) {
      if (size_ >= most_text_bytes)
        fail("more than 4 GiB came through the pipe; save it to a file and give that file's name");
      require_memory(3.0 * static_cast<double>(size_), name_ + ": holding what came through the pipe");
      content_.resize(std::max<std::size_t>(1 << 16, 2 * size_));
    }
    some = try_to(name_, "read", [&] { return file_->read_next(content_.data() + size_, content_.size() - size_); });
  }
  content_.resize(size_);
  file_.reset();
}

Input::Input(std::string content, std::string name)
    : name_(std::move(name)), content_(std::move(content)), size_(content_.size()) {}

std::string Input::extension() const { return lower_case(path_.extension().string()); }

Input Input::open_beside(const std::string& name) const {
  std::string portable = name;
  std::ranges::replace(portable, '\\', '/');
  const std::filesystem::path path =
      (portable == "-" && !path_.has_parent_path() ? "." : path_.parent_path()) / portable;
  // Accept only regular files, because a device or a pipe might never end.
  if (std::error_code absent; name.find('\0') != std::string::npos || !std::filesystem::is_regular_file(path, absent)) {
    fail(cat("it refers to ", in_quotes(name), ", and there is no file at ", path.string(),
             "; put it there, or fix the name"));
  }
  Input other(path);
  shared_->files_read.push_back(other.files_read().front());
  other.shared_ = shared_;
  return other;
}

std::optional<std::string> Input::find_beside(const std::string& start, const std::string& ending) const {
  for (const std::string& name : {start + ending, start + upper_case(ending)}) {
    if (std::error_code absent; !path_.empty() && std::filesystem::is_regular_file(path_.parent_path() / name, absent))
      return name;
  }
  return std::nullopt;
}

const std::vector<std::string>& Input::search_once(const std::string& purpose,
                                                   const std::function<std::vector<std::string>()>& search) const {
  const std::pair key(purpose, path_.parent_path());
  const auto known = shared_->searches.find(key);
  return known != shared_->searches.end() ? known->second : shared_->searches[key] = search();
}

const std::vector<std::string>& Input::names_beside() const {
  return search_once("names", [&] {
    std::vector<std::string> names;
    if (path_.empty()) return names;
    std::error_code unreadable;
    for (const auto& entry :
         std::filesystem::directory_iterator(path_.has_parent_path() ? path_.parent_path() : ".", unreadable)) {
      if (entry.is_regular_file(unreadable)) names.push_back(entry.path().filename().string());
    }
    std::ranges::sort(names);
    return names;
  });
}

std::size_t Input::read_at(std::uint64_t offset, void* bytes, std::size_t count) const {
  if (offset >= size_) return 0;
  char* const first = static_cast<char*>(bytes);
  if (!file_) return content_.copy(first, count, offset);
  std::size_t done = 0;
  for (std::size_t some = 1; done < count && some > 0; done += some) {
    some = try_to(name_, "read", [&] { return file_->read_at(offset + done, first + done, count - done); });
  }
  return done;
}

std::string Input::bytes(std::uint64_t offset, std::size_t count) const {
  std::string some(std::min<std::uint64_t>(count, size_ - std::min(offset, size_)), '\0');
  some.resize(read_at(offset, some.data(), some.size()));
  return some;
}

std::string Input::all() const {
  if (size_ > most_text_bytes) fail("text of more than 4 GiB is not read; save the map as .npy");
  require_memory(2.0 * static_cast<double>(size_), name_ + ": reading this file");
  return bytes(0, size_);
}

void Input::fail(std::string_view sentence) const { throw InputError(cat(name_, ": ", sentence)); }

void Input::warn(std::string_view sentence) const { detail::warn(cat(name_, ": ", sentence)); }

}  // namespace gridreach::detail
