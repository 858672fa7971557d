#include <bitoracle/instruction.hpp>

int main() {
  const auto& bfe = bitoracle::find_instruction("bfe.u32");
  return bfe.evaluate({{0xdeadbeef, 8, 8}}, bitoracle::Profile::nvidia).value == 0xbe ? 0 : 1;
}
