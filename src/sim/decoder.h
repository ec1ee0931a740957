// Turns statements into closures. Each file of instructions/ holds one family: how its operands are fetched, and what
// it does. The closures must be trivially copyable; lists that they need are kept by the decoder.
#pragma once

#include "sim/frame_layout.h"
#include "sim/warp.h"

#include <llvm/ADT/STLExtras.h>

#include <unordered_map>

namespace ferry::sim {

using isa::FieldName;
using isa::Mod;
using isa::Op;
using isa::Role;

class Decoder {
public:
  Decoder(const Program& program, Kernel& kernel, uint32_t function, const llvm::DenseMap<uint32_t, uint64_t>& offsets);
  void run();

  // The statement.

  const isa::Variant& variant() const { return *statement_->variant; }
  Op op() const { return variant().op(); }
  bool has(Mod mod) const { return variant().has(mod); }
  Mod get(FieldName name) const { return variant().get(name); }
  Mod type() const { return get(FieldName::type); }
  /// The number in a field's modifier, or a type's width; 1 if the field is left out.
  unsigned number(FieldName name) const { return isa::bitsOf(get(name)); }
  /// The space that a field names. An address of a parameter is taken to be in `of`, if there is such an operand.
  Space space(FieldName name = FieldName::space, Role of = Role::a) const;

  const Program& program() const { return program_; }
  /// The mask of a `used_bytes_mask` pragma just before the statement.
  std::optional<uint32_t> usedBytes() const;
  const ptx::Function& function() const { return function_; }
  Kernel& kernel() const { return kernel_; }

  // Its operands.

  const ptx::Operand& operand(Role role) const;
  bool given(Role role) const { return static_cast<bool>(operand(role)); }
  /// An output that is left out is a sink, and an input zero.
  Value value(Role role);
  /// As `value`, for an operand that may have another type than its slot's.
  Value value(const ptx::Operand& operand, Mod type = Mod::None);
  llvm::ArrayRef<Value> values(Role role);
  Address address(Role role);
  /// The first output, and the inputs in order.
  Value result();
  llvm::SmallVector<Value, 4> inputs();
  /// Where the label will be; known once the function is decoded.
  const uint32_t* label(uint32_t index) const { return &labels_[index]; }
  StackSlot stackSlot(uint32_t variable) const;
  bool isAccumulator(const ptx::Operand& operand) const;

  Value constant(uint64_t bits);
  Value temporary(uint8_t rows = 1) { return frame_.temporary(rows); }
  Value temporaryPredicate() { return temporary(0); }

  template <typename T>
  llvm::ArrayRef<T> keep(const llvm::SmallVectorImpl<T>& items) {
    return llvm::ArrayRef(items).copy(kernel_.closures);
  }

  // What it does.

  /// `action(Warp&, Mask active)` returns a Step, or nothing for Step::Next.
  template <typename Action>
  void emit(Action action) {
    append(&Compiled<Stepped<Action>, Warp&, Mask>::baseline, action);
  }
  /// For an action whose loops over lanes are worth compiling for each set of vector instructions.
  template <typename Action>
  void emitVectorised(Action action) {
    append(Compiled<Stepped<Action>, Warp&, Mask>::best(), action);
  }
  /// For an instruction that has no effect here, but that an observer may want to see.
  void emitNothing();
  /// `action(Warp&, unsigned lane)` for each active lane.
  template <typename Action>
  void emitForEachLane(Action action) {
    emit([=](Warp& warp, Mask active) { warp.forEachLane(active, [&](unsigned lane) { action(warp, lane); }); });
  }

  /// The result is a function of the inputs, whose types are its parameters'. It is computed for idle lanes too.
  /// With a `word`, all operands start at that word of theirs.
  template <typename Function>
  void vectorwise(Function function, unsigned word = 0) {
    vectorwise(function, word, &Function::operator(), indicesOf<Function>());
  }
  /// For rarer instructions: a function of the inputs' raw bits, lane by lane.
  template <typename Function>
  void lanewise(Function function) {
    lanewise(function, indicesOf<Function>());
  }

  /// Holds the lanes back until the whole warp is at this statement, as .aligned instructions need.
  void convergeWarp();

private:
  template <typename Action>
  struct Stepped {
    Action action;

    FERRY_INLINE Step operator()(Warp& warp, Mask active) const {
      if constexpr (std::is_void_v<decltype(action(warp, active))>) {
        FERRY_INLINE_CALL action(warp, active);
        return Step::Next;
      } else {
        FERRY_INLINE_CALL return action(warp, active);
      }
    }
  };

  template <typename Action>
  void append(decltype(Instruction::run) run, Action action) {
    static_assert(std::is_trivially_destructible_v<Action>);
    append({run, new (kernel_.closures) Stepped<Action>{action}, guard_});
  }
  void append(Instruction instruction);

  template <size_t Count>
  std::array<Value, Count> firstInputs() {
    llvm::SmallVector<Value, 4> all = inputs();
    all.resize(Count, constant(0));
    std::array<Value, Count> first;
    llvm::copy(all, first.begin());
    return first;
  }

  template <typename Function>
  static auto indicesOf() {
    return std::make_index_sequence<llvm::function_traits<Function>::num_args>();
  }

  template <typename Function, typename Result, typename... Inputs, size_t... Index>
  void vectorwise(Function function, unsigned word, Result (Function::* /*signature*/)(Inputs...) const,
                  std::index_sequence<Index...> /*indices*/) {
    const auto from = [&](Value value) { return word == 0 ? value : value.word(word); };
    const auto inputs = firstInputs<sizeof...(Inputs)>();
    emitVectorised(
        [function, sources = std::array{from(inputs[Index])...}, d = from(result())](Warp& warp, Mask active) {
          const Function local = function;
          const auto compute = [&](const Lanes<Inputs>&... lanes) FERRY_INLINE {
            warp.write(d, mapLanes([&](unsigned lane) { FERRY_INLINE_CALL return local(lanes[lane]...); }), active);
          };
          compute(warp.read<Inputs>(sources[Index])...);
        });
  }

  template <typename Function, size_t... Index>
  void lanewise(Function function, std::index_sequence<Index...> /*indices*/) {
    emit([function, sources = firstInputs<sizeof...(Index)>(), d = result()](Warp& warp, Mask active) {
      for (const unsigned lane : lanesOf(active))
        warp.set(d, lane, function(warp.get(sources[Index], lane)...));
    });
  }

  void decodeStatement();
  void awaitUncommittedProducts();
  Value valueIn(const isa::Slot& slot, const ptx::Operand& operand);
  Address addressOf(const ptx::Operand& operand);

  const Program& program_;
  Kernel& kernel_;
  uint32_t functionIndex_;
  const ptx::Function& function_;
  const llvm::DenseMap<uint32_t, uint64_t>& offsets_; ///< Of shared, local and parameter variables.
  FrameLayout frame_;
  llvm::MutableArrayRef<uint32_t> labels_;
  std::unordered_map<uint64_t, uint32_t> constantRows_;
  const ptx::Statement* statement_ = nullptr;
  Value guard_;
  bool mayFollowProduct_ = false;
};

// The families. Each returns false for a statement that is not one of its own.
bool decodeAtomic(Decoder& decoder);
bool decodeBits(Decoder& decoder);
bool decodeCollective(Decoder& decoder);
bool decodeCompare(Decoder& decoder);
bool decodeControl(Decoder& decoder);
bool decodeConvert(Decoder& decoder);
bool decodeCopy(Decoder& decoder);
bool decodeFloat(Decoder& decoder);
bool decodeInteger(Decoder& decoder);
bool decodeMbarrier(Decoder& decoder);
bool decodeMemory(Decoder& decoder);
bool decodeMma(Decoder& decoder);
bool decodeMove(Decoder& decoder);
bool decodeTcgen05(Decoder& decoder);
bool decodeTensorCopy(Decoder& decoder);
bool decodeVideo(Decoder& decoder);
bool decodeWgmma(Decoder& decoder);
bool decodeWmma(Decoder& decoder);

/// Reads a special register into a temporary.
Value decodeSpecial(Decoder& decoder, isa::Special special);
void decodeCall(Decoder& decoder);
void decodeReturn(Decoder& decoder);

} // namespace ferry::sim
