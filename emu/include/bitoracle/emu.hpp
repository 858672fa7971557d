// The whole run-time library.
#pragma once

#include <bitoracle/answer.hpp>
#include <bitoracle/backend.hpp>
#include <bitoracle/baseline.hpp>
#include <bitoracle/batch.hpp>
#include <bitoracle/case_file.hpp>
#include <bitoracle/case_line.hpp>
#include <bitoracle/cases.hpp>
#include <bitoracle/cross_check.hpp>
#include <bitoracle/describe.hpp>
#include <bitoracle/emulator.hpp>
#include <bitoracle/faults.hpp>
#include <bitoracle/graph.hpp>
#include <bitoracle/instruction.hpp>
#include <bitoracle/program.hpp>
#include <bitoracle/prove.hpp>
#include <bitoracle/solve.hpp>
#include <bitoracle/testing.hpp>
#include <bitoracle/twins.hpp>
#include <bitoracle/vectors.hpp>
#include <bitoracle/verify.hpp>
#include <bitoracle/warp.hpp>
