// One run of a PTX function, or of pasted lines.
#pragma once

#include "program/flow.hpp"
#include "program/ptx/module.hpp"

namespace bitoracle::program {

// An opcode's words, which are taken as they are understood.
class Modifiers {
 public:
  explicit Modifiers(std::string_view opcode);

  std::string_view mnemonic() const { return mnemonic_; }
  bool take(std::string_view word);
  std::string_view take_any(std::initializer_list<std::string_view> words);
  // The last word. 8 bits and floating point are only for moving and converting.
  std::optional<spelling::IntegerType> take_type(bool only_moves = false);
  bool has_floating_type() const;
  bool all_taken() const { return words_.empty(); }

 private:
  std::string_view mnemonic_;
  std::vector<std::string_view> words_;
};

// What the frames of one program share.
struct PtxContext {
  Machine& machine;
  const PtxModule& module;
  // A register was asked for, so floating point and stores that it does not depend on are no
  // obstacle.
  bool wants_register = false;
  std::map<std::string_view, Value> tables{};
  std::map<unsigned, std::string_view> table_spaces{};  // by object
  std::vector<std::string_view> calls{};
  std::map<const PtxFunction*, Layout> layouts{};
  std::map<std::string_view, std::string_view> shown_names{};  // of an asm statement's operands
};

struct PtxDestination {
  std::string_view name;  // empty if no statement has one
  const PtxStatement* statement = nullptr;
};

class PtxFrame {
 public:
  // In pasted lines, a register that is read before it is written is an input.
  PtxFrame(PtxContext& context, const PtxFunction& function, bool is_pasted);

  // Before the run: a parameter's address, or a register's content.
  void bind(const PtxVariable& parameter, const Value& value, Path& path);

  std::optional<Path> run(Path path);

  // After it. Without a path that got to the end, only the width means anything.
  Value final_value(PtxDestination destination, std::optional<Path>& end);

  // For the statement being run. ld, st and cvt may use a register that is wider than their type.
  Machine& machine() { return context_.machine; }
  void require_operands(std::size_t count) const;
  std::string_view operand(std::size_t index) const { return statement_->operands[index]; }
  Value read(std::string_view operand, unsigned width, bool may_be_wider = false);
  Bits read_predicate(std::string_view operand);  // as a condition
  void write(std::string_view operand, Value value, std::optional<bool> extends_with_sign = {});

 private:
  struct Register {
    std::string_view name;
    unsigned width = 0;        // 0 until a declaration or a use fixes it
    unsigned least_width = 0;  // that has been read or written
    bool is_declared = false;
    std::optional<std::size_t> input{};
  };

  void run_statement(std::size_t at, Path& path, Flow& flow);
  void run_instruction();
  void run_form(const Instruction& instruction);
  void require_space(const Value& address, std::string_view space);
  bool run_access(Modifiers modifiers);
  void run_call();
  void refuse_or_leave_open();

  std::size_t register_named(std::string_view name, std::size_t scope);
  void require_width(Register& reg, unsigned width, bool may_be_wider) const;
  Value unwritten(std::size_t index);
  std::optional<Value> address_of(std::string_view symbol);
  Value read_lane_register(const Instruction& instruction);
  Value address_in(std::string_view operand);

  PtxContext& context_;
  const PtxFunction& function_;
  bool is_pasted_;
  std::map<std::pair<std::string_view, std::size_t>, std::size_t> register_numbers_;
  std::vector<Register> registers_;
  std::map<const PtxVariable*, Value> addresses_;
  std::set<const PtxStatement*> loads_from_outside_;
  const PtxStatement* statement_ = nullptr;
  Path* path_ = nullptr;
  Value sources_;  // only its `objects`: what the statement's operands may point into
};

// mov, cvt, logic, arithmetic, setp and selp. False for any other opcode.
bool run_ptx_glue(PtxFrame& frame, Modifiers modifiers);

// In the text, among those that pass the test.
PtxDestination last_destination(const PtxFunction& function,
                                const std::function<bool(std::string_view)>& counts = {});

// What a variable is initialised with.
std::vector<std::uint8_t> bytes_of_table(const PtxVariable& table);

// "{a, b}" as its parts; anything else as itself.
std::vector<std::string_view> elements_of(std::string_view operand);

}  // namespace bitoracle::program
