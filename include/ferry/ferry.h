/* ferry's C interface: compile LLVM IR and MLIR to PTX, and run PTX on the CPU.
 *
 * Any thread may call any function at any time. Calls that use one device take turns.
 * Strings are UTF-8. A string or an array that ferry returns lives as long as the object that it came from.
 * A function with a `result` parameter stores there what it has to say, whatever its status; pass NULL to drop that.
 * In the structures that the caller fills in, zero is the default of every field.
 */
#ifndef FERRY_FERRY_H
#define FERRY_FERRY_H

/* NOLINTBEGIN: this is C. */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define FERRY_API __attribute__((visibility("default")))

#ifdef __cplusplus
extern "C" {
#endif

/* As in "0.1.0". */
FERRY_API const char* ferry_version(void);

/* ---- Results ---- */

typedef enum ferry_status {
  FERRY_OK,
  FERRY_ERROR,    /* Bad or unsupported input. A kernel that met an unsupported instruction has run up to there. */
  FERRY_FINDINGS, /* The kernel ran to its end, but the checks found something. */
  FERRY_FAULT,    /* The kernel faulted or hung. */
  FERRY_STOPPED,  /* The progress callback asked for it. */
  FERRY_OUT_OF_MEMORY,
} ferry_status;

typedef enum ferry_severity { FERRY_SEVERITY_ERROR, FERRY_SEVERITY_WARNING, FERRY_SEVERITY_NOTE } ferry_severity;

/* No string in it is NULL. */
typedef struct ferry_diagnostic {
  ferry_severity severity;
  const char* message;
  const char* kind; /* Of a finding or a fault, as in "race" or "out-of-bounds"; else empty. */
  const char* file;
  uint32_t line; /* Lines and columns count from 1; 0 is unknown. */
  uint32_t column;
  const char* line_text;
  bool in_source; /* The place comes from line info: it is in the source that the input was compiled from. */
  const struct ferry_diagnostic* notes;
  size_t note_count;
  const char* text; /* All of the above, as the command prints it. */
} ferry_diagnostic;

/* Only ferry makes these, and may add fields at the end. */
typedef struct ferry_result {
  ferry_status status;
  /* The PTX, cubin or IR of a compilation, or the trace of a launch; NULL if there is none. A zero byte follows it. */
  const char* output;
  size_t output_size;
  const char* target; /* What the output was compiled for, as in "sm_90a"; else empty. */
  const ferry_diagnostic* diagnostics;
  size_t diagnostic_count;
  const char* text; /* The diagnostics, as the command prints them. */
  const char* json; /* And as it prints them with --diagnostics=json. */
  uint64_t warp_instructions;
} ferry_result;

/* Like all the functions that free, this takes NULL too. */
FERRY_API void ferry_result_free(const ferry_result* result);

/* ---- Compiling ---- */

typedef struct ferry_source {
  const void* data;
  size_t size;
  const char* name; /* For diagnostics. */
} ferry_source;

/* Compiles sources[0]: LLVM IR, bitcode, or MLIR if its name ends in .mlir or the flags have -x=mlir. The other sources
 * are libraries, as for --link. The flags are those of `ferry compile`, one to a string, as in "-mcpu=sm_90a", except
 * for those about files and printing. */
FERRY_API ferry_status ferry_compile(const ferry_source* sources, size_t source_count, const char* const* flags,
                                     size_t flag_count, const ferry_result** result);

/* ---- Devices and their memory ---- */

/* A simulated GPU's global memory. Kernels can reach only what has been allocated or mapped. */
typedef struct ferry_device ferry_device;

/* NULL if there is no memory. */
FERRY_API ferry_device* ferry_device_new(void);
/* The device lasts until its modules have been freed too. */
FERRY_API void ferry_device_free(ferry_device* device);

enum {
  /* The device address is the host's, so both sides can follow the same pointers. Otherwise regions lie far apart, so
   * that a stray access misses them all. */
  FERRY_MEMORY_HOST_ADDRESS = 1,
  /* Kernels are not expected to write it. They may, but the launch then takes longer. Checks cost less on inputs. */
  FERRY_MEMORY_INPUT = 2,
  /* A write to it is a fault. */
  FERRY_MEMORY_READ_ONLY = 4,
};

typedef struct ferry_region {
  uint64_t address; /* On the device. */
  void* data;       /* The same bytes on the host, which may be used whenever no launch is running. */
  size_t size;
} ferry_region;

/* New memory, full of zeros and aligned to 256 bytes. `name` is for messages. */
FERRY_API ferry_status ferry_allocate(ferry_device* device, size_t size, const char* name, unsigned flags,
                                      ferry_region* region, const ferry_result** result);
/* Lets kernels use the caller's bytes in place. They must not overlap another region of the device. Without
 * FERRY_MEMORY_HOST_ADDRESS, the address is a multiple of 256 plus `data` modulo 16. */
FERRY_API ferry_status ferry_map(ferry_device* device, void* data, size_t size, const char* name, unsigned flags,
                                 ferry_region* region, const ferry_result** result);
/* Undoes either. False if no such region starts at the address. */
FERRY_API bool ferry_release(ferry_device* device, uint64_t address);
/* The whole region that holds the address; it may be a module's variable. */
FERRY_API bool ferry_find_region(ferry_device* device, uint64_t address, ferry_region* region);

/* ---- Modules ---- */

typedef struct ferry_module ferry_module;

typedef struct ferry_dim3 {
  uint32_t x, y, z;
} ferry_dim3;

typedef struct ferry_parameter {
  const char* name;
  const char* type; /* PTX's, as in "u64" or "f32"; of the elements, for an array. */
  size_t offset;    /* Among the kernel's parameters. */
  size_t size;
  size_t alignment;
  bool is_array;   /* As a structure, a vector or a tensor map is. */
  bool is_pointer; /* Declared with .ptr. Pointers need not be. */
} ferry_parameter;

/* Only ferry makes these, and may add fields at the end. A directive that the kernel lacks is 0. */
typedef struct ferry_kernel {
  const char* name;
  const char* demangled_name;
  const ferry_parameter* parameters;
  size_t parameter_count;
  ferry_dim3 required_block;   /* .reqntid */
  ferry_dim3 required_cluster; /* .reqnctapercluster */
  uint32_t max_threads;        /* .maxntid */
  uint32_t max_registers;      /* .maxnreg */
  uint32_t max_cluster_blocks; /* .maxclusterrank */
  uint32_t min_blocks;         /* .minnctapersm */
  bool blocks_are_clusters;    /* .blocksareclusters: the grid counts clusters, and the block may be (1,1,1). */
} ferry_kernel;

/* Parses PTX, and gives its variables memory that lasts from launch to launch. */
FERRY_API ferry_status ferry_module_load(ferry_device* device, const ferry_source* ptx, ferry_module** module,
                                         const ferry_result** result);
FERRY_API void ferry_module_free(ferry_module* module);
/* As in "sm_90a". */
FERRY_API const char* ferry_module_target(const ferry_module* module);
/* NULL past the last one. */
FERRY_API const ferry_kernel* ferry_module_kernel(const ferry_module* module, size_t index);
/* By its name in the PTX, or in C++ with or without its parameters. NULL picks a module's only kernel. */
FERRY_API ferry_status ferry_module_find_kernel(const ferry_module* module, const char* name,
                                                const ferry_kernel** kernel, const ferry_result** result);
/* A .global or .const variable, and its generic address. */
FERRY_API bool ferry_module_find_variable(const ferry_module* module, const char* name, ferry_region* region);

typedef struct ferry_resources {
  size_t shared_bytes; /* Static, of a block. */
  size_t local_bytes;  /* Of a thread, in the kernel's own frame. */
  size_t constant_bytes;
} ferry_resources;

FERRY_API ferry_status ferry_kernel_resources(const ferry_kernel* kernel, ferry_resources* resources,
                                              const ferry_result** result);

/* ---- Launching ---- */

typedef struct ferry_argument {
  const void* data; /* The parameter's bytes. For a pointer, those of a device address. */
  size_t size;
} ferry_argument;

typedef struct ferry_launch_options {
  ferry_dim3 grid; /* In blocks. Here and in the next two, 0 in y or z means 1. */
  ferry_dim3 block;
  ferry_dim3 cluster; /* By default, the kernel's own. */
  uint32_t shared_bytes;
  uint64_t grid_workspace; /* Of a cooperative launch: the address that %envreg1 and %envreg2 give. */

  bool no_check; /* These are the flags of `ferry run`. */
  bool strict;
  bool trace;
  const char* const* suppressions;
  size_t suppression_count;
  uint64_t seed;
  uint64_t schedules;
  uint32_t threads;

  /* Takes what the kernel prints, on any thread, but on one at a time. By default that goes to stdout. */
  void (*print)(void* context, const char* text, size_t size);
  /* Called on the launching thread a few times a second. Returning false stops the launch. */
  bool (*progress)(void* context, uint64_t blocks_done, uint64_t blocks);
  void* context; /* Neither callback may use the device. */
} ferry_launch_options;

/* Runs the kernel to its end. */
FERRY_API ferry_status ferry_launch(const ferry_kernel* kernel, const ferry_launch_options* options,
                                    const ferry_argument* arguments, size_t argument_count,
                                    const ferry_result** result);

/* ---- Tensor maps ---- */

enum { FERRY_TENSOR_MAP_SIZE = 128, FERRY_TENSOR_MAP_ALIGNMENT = 64, FERRY_MAX_RANK = 5 };

/* Numbered as CUtensorMapDataType. */
typedef enum ferry_element {
  FERRY_U8,
  FERRY_U16,
  FERRY_U32,
  FERRY_S32,
  FERRY_U64,
  FERRY_S64,
  FERRY_F16,
  FERRY_F32,
  FERRY_F64,
  FERRY_BF16,
  FERRY_F32_FTZ,
  FERRY_TF32,
  FERRY_TF32_FTZ,
  FERRY_16U4_ALIGN8,
  FERRY_16U4_ALIGN16,
  FERRY_16U6_ALIGN16,
} ferry_element;

/* The arguments of cuTensorMapEncodeTiled and cuTensorMapEncodeIm2col. Dimension 0 is the innermost. */
typedef struct ferry_tensor_map {
  uint64_t address;
  ferry_element element;
  uint32_t rank;
  uint64_t dims[FERRY_MAX_RANK];
  uint64_t strides[FERRY_MAX_RANK - 1]; /* In bytes, from dimension 1 on. */
  uint32_t box[FERRY_MAX_RANK];         /* For im2col, box[0] is the channels of a pixel, and the rest is unused. */
  uint32_t element_strides[FERRY_MAX_RANK];
  uint32_t interleave;   /* 16 or 32 bytes. */
  uint32_t swizzle;      /* 32, 64 or 128 bytes. */
  uint32_t swizzle_atom; /* 16, 32 or 64 bytes. */
  bool swizzle_flips;    /* The 8-byte flip of a 32-byte atom. */
  bool fills_nan;

  bool im2col;
  uint32_t pixels;
  int32_t lower_corner[FERRY_MAX_RANK - 2]; /* W, H, D. */
  int32_t upper_corner[FERRY_MAX_RANK - 2];
} ferry_tensor_map;

/* Checks the map against the driver's rules, and writes the FERRY_TENSOR_MAP_SIZE bytes of a CUtensorMap. */
FERRY_API ferry_status ferry_encode_tensor_map(const ferry_tensor_map* map, void* bytes, const ferry_result** result);

#ifdef __cplusplus
}
#endif
/* NOLINTEND */

#endif
