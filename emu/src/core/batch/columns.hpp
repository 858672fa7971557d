// Loops over columns of any kind of element, which the compiler vectorises.
#pragma once

#include <bitoracle/batch.hpp>

#include <type_traits>

#include "batch/vector.hpp"

namespace bitoracle::BITORACLE_SIMD {

template <class Visit>
auto with_element(std::size_t bytes, Visit visit) {
  return bytes == 1   ? visit(std::uint8_t{})
         : bytes == 2 ? visit(std::uint16_t{})
         : bytes == 4 ? visit(std::uint32_t{})
                      : visit(std::uint64_t{});
}

template <class Element>
Element element_at(const void* first, std::size_t row) {
  Element read;
  std::memcpy(&read, static_cast<const std::byte*>(first) + row * sizeof(Element), sizeof(Element));
  return read;
}

template <class From, class To>
void convert_rows(const void* __restrict from, To mask, std::byte* __restrict to,
                  std::size_t rows) {
  for (std::size_t row = 0; row < rows; ++row) {
    // NOLINTNEXTLINE(bugprone-signed-char-misuse): the sign is meant to spread
    const auto written = static_cast<To>(static_cast<To>(element_at<From>(from, row)) & mask);
    std::memcpy(to + row * sizeof(To), &written, sizeof(To));
  }
}

inline void convert(const InputColumn& from, std::uint64_t mask, const OutputColumn& to) {
  with_element(from.element_bytes, [&]<class From>(From) {
    with_element(to.element_bytes, [&]<class To>(To) {
      const auto run = from.is_signed && sizeof(From) < sizeof(To)
                           ? convert_rows<std::make_signed_t<From>, To>
                           : convert_rows<From, To>;
      run(from.data, static_cast<To>(mask), static_cast<std::byte*>(to.data), to.size);
    });
  });
}

inline std::uint64_t needed_bits(const InputColumn& column) {
  return with_element(column.element_bytes, [&]<class Element>(Element) -> std::uint64_t {
    const Element may_be_negative = column.is_signed ? 1 : 0;
    Element all = 0;
    for (std::size_t row = 0; row < column.size; ++row) {
      const auto read = element_at<Element>(column.data, row);
      const auto sign =
          static_cast<Element>(0 - ((read >> (width_of<Element> - 1)) & may_be_negative));
      all |= static_cast<Element>((read ^ sign) + (~read & sign));
    }
    return all;
  });
}

}  // namespace bitoracle::BITORACLE_SIMD
