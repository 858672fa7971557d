// What the page can do. Each job opens on its first example.

/** @type {Record<string, {hint: string, examples: [title: string, text: string][]}>} */
export const jobs = {
  eval: {
    hint: "An instruction, pasted assembly or a C expression, then NAME=VALUE for each input",
    examples: [
      ["PTX", "bfe.s32 %r1, %r2, 8, 8; r2=0xdeadbeef"],
      ["x86", "bsr eax, ebx  rbx=0 rax=0x1234"],
      ["Arm", "ubfx w0, w1, #4, #12  w1=0xdeadbeef"],
      ["C", "(x << n) | (x >> (32 - n))  x=0xdeadbeef n=0"],
      ["a warp", "shfl.sync.down.b32 %laneid, 4, 0x101f, 0xffffffff"],
    ],
  },
  bits: {
    hint: "A C expression or lines of assembly, whose inputs may hold any value",
    examples: [
      ["CUDA", "__byte_perm(a, b, 0x5410) & 0x0fff0fff"],
      ["x86", "rol eax, 8\nbswap eax"],
      ["PTX", "shr.s32 t, x, 8; lop3.b32 d, t, 0xff00, 0, 0x3c;"],
    ],
  },
  prmt: {
    hint: "Four bytes of a and b, the highest first; or a selector",
    examples: [
      ["bytes", "a3 a2 b1 b0"],
      ["signs", "sign(a1) sign(a1) a1 a0"],
      ["a selector", "0x0123"],
    ],
  },
  lop3: {
    hint: "An expression in a, b and c; or a table",
    examples: [
      ["an expression", "(a & b) | c"],
      ["a table", "0xca"],
    ],
  },
};
