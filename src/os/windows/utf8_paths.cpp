// All our text is UTF-8, and the manifest makes the command-line arguments UTF-8 too. But before GCC 12.3,
// std::filesystem::path decodes a string in the C locale's encoding (GCC bug 95048), through this one function. The
// linker's --wrap option redirects its calls here.
#include <codecvt>
#include <locale>

extern "C" std::codecvt_base::result __wrap__ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_(
    const void* /*facet*/, std::mbstate_t& state, const char* from, const char* from_end, const char*& from_next,
    wchar_t* to, wchar_t* to_end, wchar_t*& to_next) {
  static const std::codecvt_utf8_utf16<wchar_t> utf8;
  const auto result = utf8.in(state, from, from_end, from_next, to, to_end, to_next);
  const bool has_room = to_end - to_next >= 2;
  if (result == std::codecvt_base::ok || !has_room)
    return result == std::codecvt_base::ok ? result : std::codecvt_base::partial;
  // Invalid UTF-8 becomes a replacement character, so the result is a missing file and not an exception.
  *to_next++ = 0xFFFD;
  return ++from_next == from_end ? std::codecvt_base::ok : std::codecvt_base::partial;
}
