#include <bitoracle/ptx/bfe.hpp>

__global__ void extract(std::uint32_t* word) { *word = bitoracle::ptx::bfe(*word, 8, 8).value; }

int main() { return bitoracle::ptx::bfe<std::uint32_t>(0xdeadbeef, 8, 8).value == 0xbe ? 0 : 1; }
