#include "program/llvm/operations.hpp"

#include <fmt/core.h>

#include "lookup.hpp"
#include "text/text.hpp"

namespace bitoracle::program {
namespace {

std::optional<Op> operation_named(std::string_view name) {
  if (name == "add" || name == "sub") return name == "add" ? Op::add : Op::subtract;
  return name == "mul" ? std::optional(Op::multiply) : std::nullopt;
}

std::optional<Bits> by_form(Machine& machine, const std::string& name,
                            std::span<const Value> arguments) {
  const Instruction* instruction = try_find_instruction(name);
  if (instruction == nullptr || instruction->form().operands.size() > arguments.size())
    return std::nullopt;
  InputsOf<Bits> in;
  for (std::size_t slot = 0; slot < instruction->form().operands.size(); ++slot)
    in[slot] = arguments[slot].bits;
  return machine.apply(*instruction, in, machine.profile).value;
}

std::optional<Bits> on_one_value(Machine& machine, std::string_view name,
                                 std::span<const Value> arguments) {
  const Bits& a = arguments[0].bits;
  const unsigned width = arguments[0].width;
  const Bits may_poison = arguments.size() > 1 ? ~is_zero(arguments[1].bits) : 0;
  if (name == "expect") return a;
  if (name == "ctpop") return by_form(machine, fmt::format("cl.popcount.u{}", width), arguments);
  if (name == "bswap" || name == "bitreverse")
    return *by_form(machine, name == "bswap" ? "bswap.64" : "brev.b64", arguments) >> (64 - width);
  if (name == "abs") {
    return machine.undefined_if(may_poison & is_equal(a, ones(width - 1) + 1),
                                low(select(is_negative(a, width), 0 - a, a), width), width,
                                "abs of the most negative number is undefined");
  }
  if (name != "ctlz" && name != "cttz") return std::nullopt;
  const auto count =
      by_form(machine, fmt::format("cl.{}.u{}", name == "ctlz" ? "clz" : "ctz", width), arguments);
  if (!count) return std::nullopt;
  return machine.undefined_if(may_poison & is_zero(a), *count, width,
                              "this count of zeros is undefined for 0");
}

std::optional<Bits> on_more_values(std::string_view name, std::span<const Value> arguments) {
  const Bits& a = arguments[0].bits;
  const Bits& b = arguments[1].bits;
  const unsigned width = arguments[0].width;
  if (name == "umin" || name == "smin") return select(is_below(a, b, width, name[0] == 's'), a, b);
  if (name == "umax" || name == "smax") return select(is_below(a, b, width, name[0] == 's'), b, a);
  if ((name != "fshl" && name != "fshr") || arguments.size() != 3 || (width & (width - 1)) != 0)
    return std::nullopt;
  const Bits count = arguments[2].bits & (width - 1);
  return low(name == "fshl" ? (a << count) | (b >> (width - count))
                            : (b >> count) | (a << (width - count)),
             width);
}

}  // namespace

std::optional<Bits> ir_arithmetic(Machine& machine, std::string_view opcode,
                                  std::span<const std::string_view> flags, const Value& a,
                                  const Value& b) {
  const unsigned width = a.width;
  const auto has = [&](std::string_view flag) { return std::ranges::count(flags, flag) != 0; };
  if (opcode == "and") return a.bits & b.bits;
  if (opcode == "or") return a.bits | b.bits;
  if (opcode == "xor") return a.bits ^ b.bits;
  if (opcode == "shl" || opcode == "lshr" || opcode == "ashr") {
    return machine.undefined_if(~is_less(b.bits, width),
                                opcode == "shl"
                                    ? low(a.bits << b.bits, width)
                                    : shift_down(a.bits, b.bits, width, opcode == "ashr"),
                                width, "in C, a shift by the width or more is undefined");
  }
  if (const auto op = operation_named(opcode)) {
    return machine.undefined_if(has("nsw") ? overflows(*op, a.bits, b.bits, width, true) : 0,
                                low(Bits::combine(*op, a.bits, b.bits), width), width,
                                "in C, signed overflow is undefined");
  }
  if (opcode != "udiv" && opcode != "sdiv" && opcode != "urem" && opcode != "srem")
    return std::nullopt;
  const Op op = opcode.ends_with("div") ? Op::divide : Op::remainder;
  machine.spoil_if(is_zero(b.bits) | overflows(op, a.bits, b.bits, width, opcode[0] == 's'),
                   why_it_stops("__ubsan_handle_divrem"));
  return divided(op, a.bits, b.bits, width, opcode[0] == 's');
}

std::optional<Bits> ir_comparison(std::string_view predicate, const Value& a, const Value& b) {
  if (predicate == "eq" || predicate == "ne")
    return predicate == "eq" ? is_equal(a.bits, b.bits) : ~is_equal(a.bits, b.bits);
  const bool is_signed = remove_prefix(predicate, "s");
  if (!is_signed && !remove_prefix(predicate, "u")) return std::nullopt;
  const bool swaps = predicate == "gt" || predicate == "le";
  const Bits below = is_below(swaps ? b.bits : a.bits, swaps ? a.bits : b.bits, a.width, is_signed);
  return predicate.ends_with('t') ? below : ~below;
}

std::vector<Value> ir_intrinsic(Machine& machine, std::string_view name,
                                std::span<const Value> arguments) {
  if (!remove_prefix(name, "llvm.") || arguments.empty()) return {};
  const unsigned width = arguments[0].width;
  if (name.starts_with("is.constant.")) return {{0, 1}};
  if (name == "assume") {
    machine.spoil_if(is_zero(arguments[0].bits), "an assumption is false");
    return {{0, 1}};
  }
  const std::string_view stem = name.substr(0, name.find('.'));
  if (const auto op = operation_named(stem.substr(stem.empty() ? 0 : 1));
      op && arguments.size() == 2 && name.substr(stem.size()).starts_with(".with.overflow.")) {
    const Bits& a = arguments[0].bits;
    const Bits& b = arguments[1].bits;
    return {{low(Bits::combine(*op, a, b), width), width},
            {overflows(*op, a, b, width, stem[0] == 's') & 1, 1}};
  }
  std::optional<Bits> bits = remove_prefix(name, "x86.bmi.")
                                 ? by_form(machine, std::string(name), arguments)
                                 : on_one_value(machine, stem, arguments);
  if (!bits && arguments.size() > 1) bits = on_more_values(stem, arguments);
  return bits ? std::vector<Value>{{low(*bits, width), width}} : std::vector<Value>();
}

std::string_view why_it_stops(std::string_view function) {
  // Of all the checks, the compiler is asked to trap only for the value that is shifted.
  constexpr auto stops = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"llvm.ubsantrap",
       "in C, a left shift of a negative value, or one that overflows its signed type, is "
       "undefined"},
      {"__ubsan_handle_shift",
       "in C, a shift by a negative count, or by the width or more, is undefined"},
      {"__ubsan_handle_divrem", "in C, division by 0, or one that overflows, is undefined"},
      {"__ubsan_handle_invalid_builtin", "__builtin_clz and __builtin_ctz of 0 are undefined"},
      {"__ubsan_handle_out_of_bounds", "in C, an index outside its array is undefined"},
      {"__ubsan_handle_add", "in C, signed overflow is undefined"},
      {"__ubsan_handle_sub", "in C, signed overflow is undefined"},
      {"__ubsan_handle_mul", "in C, signed overflow is undefined"},
      {"__ubsan_handle_negate", "in C, signed overflow is undefined"},
      {"__ubsan_handle_missing_return", "the function ends without returning a value"},
      {"__assert_fail", "an assertion fails"},
      {"__cxa_allocate_exception", "it throws an exception"},
  });
  for (const auto& [stem, why] : stops) {
    if (function.starts_with(stem)) return why;
  }
  return function == "abort" || function == "llvm.trap" ? "the program aborts" : "";
}

}  // namespace bitoracle::program
