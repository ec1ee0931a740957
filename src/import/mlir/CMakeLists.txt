# A target of its own: nothing else may include MLIR's headers, which are slow to compile.
add_library(ferry_import_mlir STATIC device_modules.cpp dialects.cpp nvvm_ops.cpp read_mlir.cpp)
target_link_libraries(ferry_import_mlir PUBLIC ferry_import)

# MLIR has no llvm-config to say what these need, so the list is the whole closure. The linker takes them in any order.
set(archives
    Analysis AsmParser BytecodeOpInterface IR Support TransformUtils
    # Device code and its translation
    BuiltinToLLVMIRTranslation DLTIDialect GPUDialect LLVMDialect LLVMIRTransforms LLVMToLLVMIRTranslation NVVMDialect
    NVVMToLLVMIRTranslation TargetLLVMIRExport
    # Host code, and what the gpu dialect refers to
    ArithDialect ArithUtils ControlFlowDialect Dialect DialectUtils FuncDialect MathDialect MemRefDialect SCFDialect
    TensorDialect UBDialect
    # Interfaces
    CallInterfaces CastInterfaces ControlFlowInterfaces DataLayoutInterfaces DestinationStyleOpInterface
    FunctionInterfaces InferIntRangeCommon InferIntRangeInterface InferTypeOpInterface LoopLikeInterface MemOpInterfaces
    MemorySlotInterfaces ParallelCombiningOpInterface ShapedOpInterfaces SideEffectInterfaces ViewLikeInterface)
list(TRANSFORM archives REPLACE ".+" "${LLVM_LIBDIR}/libMLIR\\0.a")
target_link_libraries(ferry_import_mlir PRIVATE ${archives})
ferry_link_llvm(ferry_import_mlir core linker frontendopenmp)
