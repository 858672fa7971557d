// What a form's kernel computes, as a program of the form's operands.
#pragma once

#include <bitoracle/backend.hpp>
#include <bitoracle/program.hpp>

#include "program/sass/kernel.hpp"

namespace bitoracle {

// A case for each value of the form's literal operand, so that a variant's number is that value.
CaseBatch cases_of_every_literal(const Form& form);

// The kernel is the one for those cases, and runs one row.
Program lowering_of(const Form& form, const sass::Kernel& kernel, Controls controls);

}  // namespace bitoracle
