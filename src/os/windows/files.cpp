#include "os/files.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <utility>

#include "os/windows/win32.hpp"

namespace gridreach::os {
namespace {

// So that an unfinished file can be removed while it is open.
constexpr DWORD share_all = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

HANDLE open_handle(const std::filesystem::path& path, File::Mode mode) {
  if (mode == File::Mode::standard_input) {
    HANDLE copy = nullptr;
    require_success(DuplicateHandle(GetCurrentProcess(), GetStdHandle(STD_INPUT_HANDLE), GetCurrentProcess(), &copy, 0,
                                    FALSE, DUPLICATE_SAME_ACCESS));
    return copy;
  }
  if (std::error_code absent; is_directory(path, absent))
    throw std::system_error(std::make_error_code(std::errc::is_a_directory));
  const bool reads = mode == File::Mode::read;
  return require_handle(CreateFileW(path.c_str(), reads ? GENERIC_READ : GENERIC_READ | GENERIC_WRITE, share_all,
                                    nullptr, reads ? OPEN_EXISTING : CREATE_NEW, FILE_ATTRIBUTE_NORMAL, nullptr));
}

HANDLE as_handle(std::intptr_t number) { return reinterpret_cast<HANDLE>(number); }

OVERLAPPED at_offset(std::uint64_t offset) {
  OVERLAPPED place{};
  place.Offset = static_cast<DWORD>(offset);
  place.OffsetHigh = static_cast<DWORD>(offset >> 32);
  return place;
}

DWORD one_transfer(std::size_t count) { return static_cast<DWORD>(std::min<std::size_t>(count, 1 << 24)); }

std::size_t read_some(HANDLE file, void* bytes, std::size_t count, OVERLAPPED* place) {
  DWORD some = 0;
  if (ReadFile(file, bytes, one_transfer(count), &some, place) != FALSE) return some;
  if (GetLastError() == ERROR_HANDLE_EOF || GetLastError() == ERROR_BROKEN_PIPE) return 0;
  fail_with_last_error();
}

// The temporary files that Ctrl-C must remove.
std::array<std::atomic<const wchar_t*>, 64> unfinished;

void swap_unfinished(const wchar_t* old_entry, const wchar_t* new_entry) {
  for (auto& slot : unfinished) {
    if (const wchar_t* expected = old_entry; slot.compare_exchange_strong(expected, new_entry)) return;
  }
}

BOOL WINAPI remove_unfinished(DWORD /*event*/) {
  for (const auto& slot : unfinished) {
    if (const wchar_t* path = slot.load(); path != nullptr) DeleteFileW(path);
  }
  return FALSE;  // so the program ends
}

}  // namespace

File::File(const std::filesystem::path& path, Mode mode)
    : handle_(reinterpret_cast<std::intptr_t>(open_handle(path, mode))) {}

File::~File() {
  if (handle_ != -1) CloseHandle(as_handle(handle_));
}

std::optional<std::uint64_t> File::size() const {
  if (GetFileType(as_handle(handle_)) != FILE_TYPE_DISK) return std::nullopt;
  LARGE_INTEGER size{}, place{};
  require_success(GetFileSizeEx(as_handle(handle_), &size));
  require_success(SetFilePointerEx(as_handle(handle_), {}, &place, FILE_CURRENT));
  return size.QuadPart > 0 && place.QuadPart == 0 ? std::optional<std::uint64_t>(size.QuadPart) : std::nullopt;
}

std::size_t File::read_at(std::uint64_t offset, void* bytes, std::size_t count) const {
  OVERLAPPED place = at_offset(offset);
  return read_some(as_handle(handle_), bytes, count, &place);
}

std::size_t File::read_next(void* bytes, std::size_t count) const {
  return read_some(as_handle(handle_), bytes, count, nullptr);
}

std::size_t File::write_at(std::uint64_t offset, std::string_view bytes) const {
  OVERLAPPED place = at_offset(offset);
  DWORD some = 0;
  require_success(WriteFile(as_handle(handle_), bytes.data(), one_transfer(bytes.size()), &some, &place));
  return some;
}

void File::close() {
  if (handle_ != -1) require_success(CloseHandle(as_handle(std::exchange(handle_, -1))));
}

std::filesystem::path standard_input_path() {
  std::array<wchar_t, 4096> name{};
  const DWORD length = GetFinalPathNameByHandleW(GetStdHandle(STD_INPUT_HANDLE), name.data(), name.size(), 0);
  const std::wstring_view found(name.data(), length < name.size() ? length : 0);
  return found.starts_with(LR"(\\?\)") && found.substr(5).starts_with(L':') ? found.substr(4) : found;
}

// This also fails if a spreadsheet program has the file open.
void require_writable(const std::filesystem::path& path) {
  CloseHandle(require_handle(CreateFileW(path.c_str(), GENERIC_WRITE, share_all, nullptr, OPEN_EXISTING, 0, nullptr)));
}

std::int64_t process_id() { return GetCurrentProcessId(); }

RemovedOnSignal::RemovedOnSignal(const std::filesystem::path& path) : path_(path) {
  swap_unfinished(nullptr, path_.c_str());
}

RemovedOnSignal::~RemovedOnSignal() { swap_unfinished(path_.c_str(), nullptr); }

void clean_up_on_signals() { SetConsoleCtrlHandler(remove_unfinished, TRUE); }

}  // namespace gridreach::os
