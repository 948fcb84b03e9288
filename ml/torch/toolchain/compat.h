// gotch was generated for libtorch 2.1. These three operators, which winegraph never calls, have
// changed their signatures since; replacing them lets gotch compile unpatched.
#pragma once

#include <stdexcept>
#include <torch/torch.h>
#include <tuple>

namespace torch {
template <typename... Arguments> at::Tensor winegraph_removed(Arguments &&...) {
  throw std::runtime_error("gotch cannot call this operator in this libtorch");
}

template <typename... Arguments>
std::tuple<at::Tensor, at::Tensor> winegraph_removed_pair(Arguments &&...) {
  throw std::runtime_error("gotch cannot call this operator in this libtorch");
}
} // namespace torch

#define _cslt_sparse_mm winegraph_removed
#define _scaled_mm winegraph_removed_pair
#define _scaled_mm_out winegraph_removed_pair
