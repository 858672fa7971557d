// One call of a function in clang's unoptimised IR. Its instructions are read as they run.
#pragma once

#include <set>

#include "program/flow.hpp"
#include "program/llvm/aliasing.hpp"
#include "program/llvm/sequencing.hpp"
#include "program/llvm/text.hpp"

namespace bitoracle::program {

struct IrFunction {
  IrFunction(const IrModule& module, std::string_view name);

  struct Parameter {
    std::string_view name;
    IrType type;
  };
  struct Line {
    std::string_view text;
    std::string place;
    std::vector<std::string_view> scopes_begun{};
    std::string_view gives_value_of{};  // the scope of a ({ })
  };
  struct Block {
    std::string_view label;
    std::vector<Line> lines;
    std::size_t first_choice = 0;  // for a phi, the block where its ways part
  };

  std::string place;
  IrType result;
  bool is_shift_operator = false;
  std::vector<Parameter> parameters;
  std::vector<Block> blocks;
  std::map<std::string_view, std::size_t> block_numbers;  // by label, without its %
  // A value that is used outside its block must travel with its path. Register 0 is the result.
  std::map<std::string_view, std::size_t> registers;
  std::optional<Layout> layout;
  std::set<std::string_view> variables;  // the addresses of those that the source declares

  // Whether clang made it to hand a value on.
  bool is_temporary(std::string_view address) const;
  bool ends_statement_expression(std::string_view line) const;
};

// What the frames of one program share.
struct IrContext {
  Machine& machine;
  const IrModule& module;
  std::map<std::string_view, IrFunction> functions{};
  std::map<std::string_view, Value> globals{};
  std::vector<std::string_view> calls{};
  Aliasing aliasing{machine};
  AccessLog accesses{machine};

  const IrFunction& function(std::string_view name);
};

class IrFrame {
 public:
  IrFrame(IrContext& context, const IrFunction& function);

  // Gives the result, and leaves the caller's path as the call does.
  Value call(std::span<const Value> arguments, Path& caller);

 private:
  void run_block(std::size_t block, Path& path);
  bool run_terminator(std::string_view opcode, IrCursor& cursor);
  void jump(IrCursor& cursor, Path path);
  Value compute(std::string_view result, std::string_view opcode, IrCursor& cursor);
  Value convert(std::string_view opcode, IrCursor& cursor);
  Value element_address(IrCursor& cursor);
  void store(IrCursor& cursor);
  void check_access(const Value& address, unsigned bytes, bool writes, IrCursor& cursor);
  void require_structure(const Value& address, std::string_view name);

  // These are in order.cpp.
  void note_operand(std::string_view name, const Value& value);
  void check_order(std::string_view opcode, const IrFunction::Line& line);
  void note_accesses(std::string_view result, std::string_view opcode, const IrFunction::Line& line,
                     std::size_t first_own);

  Value run_call(std::string_view result, IrCursor& cursor);
  bool copy_or_fill(std::string_view callee, std::span<const Value> arguments);

  Value operand(IrCursor& cursor) { return value_of(cursor.type(), cursor); }
  Value value_of(const IrType& type, IrCursor& cursor);
  Value global(std::string_view name);
  void set(std::string_view name, Value value, Path& path);

  IrContext& context_;
  Machine& machine_;
  const IrFunction& function_;
  Flow flow_;
  std::map<std::string_view, Value> values_;
  std::map<std::string_view, Value> overflows_;    // the second part of a value that has two
  std::map<std::string_view, Accesses> accesses_;  // behind each value
  std::vector<Accesses> of_operands_;              // of this instruction
  std::map<std::size_t, std::size_t> first_of_condition_;  // by the block that branches on it
  std::map<std::string_view, std::size_t> first_of_scope_;
  std::vector<Accesses> of_stores_;
  std::size_t ordered_operands_ = 0;  // those first ones that the language orders
  std::vector<Value> written_;        // the addresses that this instruction may write to
  std::string_view caller_place_;
  unsigned mark_ = 0;  // of the memory, at the call
  std::size_t block_ = 0;
  Path* path_ = nullptr;
  unsigned nesting_ = 0;
};

}  // namespace bitoracle::program
