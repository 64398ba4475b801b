// The plumbing under the formats: numbers and characters.
#include <gtest/gtest.h>

#include <cmath>

#include "base/words.hpp"
#include "formats/raster/value_set.hpp"
#include "formats/text/text.hpp"

namespace gridreach::detail {
namespace {

using namespace std::string_literals;

TEST(Number, TellsApartIntegersThatOneDoubleStandsFor) {
  EXPECT_LT(Number(UINT64_MAX - 1), Number(UINT64_MAX));
  EXPECT_LT(Number(UINT64_MAX), Number(0x1p64));
  EXPECT_LT(Number(0x1p53), Number((Index{1} << 53) + 1));
  EXPECT_LT(Number(INT64_MIN), Number(INT64_MIN + 1));
  EXPECT_EQ(Number(INT64_MIN), Number(-0x1p63));
  EXPECT_LT(Number(-1), Number(UINT64_MAX));
  EXPECT_LT(Number(2), Number(2.5));
  EXPECT_LT(Number(UINT64_MAX), Number(1e30));
  EXPECT_NE(Number(NAN), Number(NAN));
}

template <class T>
Word selected(const char* values, Sample sample, const std::vector<T>& samples) {
  Word bits = 0;
  ValueSet::parse(values).select(samples.data(), sample, std::ssize(samples), &bits);
  return bits;
}

TEST(ValueSet, IsExactAtTheEndsOfEachIntegerType) {
  const std::vector<std::uint64_t> large{0, UINT64_MAX - 1, UINT64_MAX};
  EXPECT_EQ(selected("18446744073709551614", Sample::u64, large), 0b010U);
  EXPECT_EQ(selected(">18446744073709551614", Sample::u64, large), 0b100U);
  EXPECT_EQ(selected(">18446744073709551615", Sample::u64, large), 0b000U);
  EXPECT_EQ(selected("<1e300", Sample::u64, large), 0b111U);
  EXPECT_EQ(selected("<0", Sample::u64, large), 0b000U);
  const std::vector<std::int64_t> small{INT64_MIN, INT64_MIN + 1, -1};
  EXPECT_EQ(selected("<-9223372036854775807", Sample::i64, small), 0b001U);
  EXPECT_EQ(selected("-1.5..-0.5", Sample::i64, small), 0b100U);
  EXPECT_EQ(selected(">-inf", Sample::i64, small), 0b111U);
}

TEST(Numerals, TakeTheWholeTextOrNothing) {
  EXPECT_EQ(to_number("+1.5e2"), 150);
  EXPECT_EQ(to_number("-.5"), -0.5);
  EXPECT_EQ(to_number("0e999"), 0);
  EXPECT_EQ(to_number("5e-324"), 0x1p-1074);
  EXPECT_EQ(to_number("-Infinity"), -INFINITY);
  EXPECT_TRUE(std::isnan(to_number("NaN").value_or(0)));
  for (const char* text : {"", "+", "+-1", "++1", " 1", "1e", "0x10", "1,5", "1e999", "-1e999", "1e-999"}) {
    EXPECT_EQ(to_number(text), std::nullopt) << text;
  }
}

TEST(Rounded, GivesTheDoubleThatItsDigitsReadAs) {
  EXPECT_EQ(rounded(0.1 + 0.2), 0.3);
  EXPECT_EQ(rounded(-1234.5678, 6), -1234.57);
  EXPECT_EQ(rounded(9.96e-310, 2), 1e-309);
  EXPECT_EQ(rounded(96, 1), 100);
  EXPECT_EQ(rounded(0x1.fffffffffffffp1023, 2), 0x1.fffffffffffffp1023);
  EXPECT_EQ(rounded(INFINITY), INFINITY);
}

TEST(Characters, OfUtf16) {
  const auto read = [](const std::string& bytes) { return read_text(Input(bytes, "text")); };
  EXPECT_EQ(read("\xFF\xFE#\0\x3D\xD8\x11\xDD\x92\x21"s), "#🔑→");
  EXPECT_EQ(read("\xFE\xFF\0#\xD8\x3D\xDD\x11"s), "#🔑");
  EXPECT_EQ(read("\0#\0."s), "\0#\0."s);                    // with no byte order mark it is UTF-8
  EXPECT_THROW(read("\xFF\xFE\x3D\xD8\n\0"s), InputError);  // half of an emoji
  EXPECT_THROW(read("\xFF\xFE#"), InputError);
}

TEST(Characters, ThatAreUnsafeAreSpelledOut) {
  EXPECT_EQ(printable("a→🔑\u00A0"), "a→🔑\u00A0");
  EXPECT_EQ(printable("\x1B\x7F\xC2\x9B"), R"(\x1B\x7F\x9B)");
  EXPECT_EQ(printable("\xE2\x86"), R"(\xE2\x86)");
  EXPECT_EQ(printable("\xE0\x80\x9B"), R"(\xE0\x80\x9B)");  // an escape, in three bytes
}

}  // namespace
}  // namespace gridreach::detail
