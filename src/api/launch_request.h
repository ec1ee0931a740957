// A launch as the user describes it, on the command line or in JSON: before any file is read, or any kernel consulted.
#pragma once

#include "api/array.h"
#include "sim/launch.h"
#include "sim/units/tensor_map.h"

namespace ferry {

struct ScalarRequest {
  isa::Mod type; ///< b64 for a null pointer.
  uint64_t bits;

  static llvm::Expected<ScalarRequest> parse(ElementType type, llvm::StringRef text);
};

struct BufferRequest {
  enum class Direction : uint8_t { In, Out, InOut, Scratch };

  Direction direction = Direction::In;
  std::string path;
  std::optional<ElementType> type; ///< For a file that is read, how to see its elements.
  std::optional<std::vector<uint64_t>> shape;
  uint64_t offset = 0; ///< Added to the address.

  static std::optional<Direction> directionNamed(llvm::StringRef name);
};

/// The lists are innermost first. Those left empty follow from the buffer's shape.
struct TensorMapRequest {
  BufferRequest buffer;
  std::vector<uint64_t> dims;
  std::vector<uint64_t> strides;
  std::vector<uint64_t> box;
  std::vector<uint64_t> elementStrides;
  std::vector<int64_t> lowerCorner;
  std::vector<int64_t> upperCorner;
  sim::TensorMap map; ///< The rest.

  llvm::Error setSwizzle(llvm::StringRef text);
};

/// A part of a parameter.
struct FieldRequest {
  uint64_t offset = 0;
  std::variant<ScalarRequest, BufferRequest, TensorMapRequest> value;
  bool byPointer = false; ///< Of a tensor map.
};

struct ArgumentRequest {
  std::optional<uint64_t> structSize; ///< Without one, there is a single field.
  std::vector<FieldRequest> fields;

  /// `i32=7`, `in=a.npy,box=8x32` and the like.
  static llvm::Expected<ArgumentRequest> parse(llvm::StringRef text);
};

struct LaunchRequest {
  std::string kernel; ///< May be empty if the module has only one.
  std::optional<sim::Dim3> grid;
  std::optional<sim::Dim3> block;
  std::optional<sim::Dim3> cluster;
  uint32_t dynamicSharedBytes = 0;
  std::vector<ArgumentRequest> arguments;

  /// Paths in the file are relative to its folder.
  static llvm::Expected<LaunchRequest> readJson(llvm::StringRef path);
};

/// One to three sizes.
std::optional<sim::Dim3> toDim3(llvm::ArrayRef<uint64_t> sizes);
/// As in `128x64` or `2,1,1`.
std::optional<std::vector<uint64_t>> parseSizes(llvm::StringRef text, char separator);

} // namespace ferry
