// What the files of the native module share.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

void bind_eval(nanobind::module_& module);
void bind_programs(nanobind::module_& module);
void bind_text(nanobind::module_& module);
void bind_vectors(nanobind::module_& module);
