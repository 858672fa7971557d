# Somebody else's project, with CUDA as its only language. SOURCE makes bitoracle a subproject.
cmake_minimum_required(VERSION 3.22)
set(CMAKE_CUDA_ARCHITECTURES 75)
project(consumer CUDA)

add_executable(in_a_kernel in_a_kernel.cu)
if(SOURCE)
  add_subdirectory(${SOURCE} bitoracle)
else()
  find_package(bitoracle REQUIRED)
  add_executable(by_name by_name.cu)
  target_link_libraries(by_name PRIVATE bitoracle::emu)
endif()
target_link_libraries(in_a_kernel PRIVATE bitoracle::isa)
