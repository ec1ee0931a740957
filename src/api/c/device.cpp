#include "api/c/objects.h"

using namespace ferry;
using namespace ferry::c;

namespace {

using Adder = llvm::function_ref<llvm::Expected<sim::Region>(std::string name, sim::MemoryTraits traits)>;

Answer addRegion(ferry_device* device, const char* name, unsigned flags, ferry_region* region, Adder add) {
  if (device == nullptr || region == nullptr)
    return refuse("the device or the region is NULL");
  if ((flags & ~(FERRY_MEMORY_HOST_ADDRESS | FERRY_MEMORY_INPUT | FERRY_MEMORY_READ_ONLY)) != 0)
    return refuse("unknown memory flags " + llvm::Twine(flags));
  *region = {};
  const std::scoped_lock lock(device->mutex);
  llvm::Expected<sim::Region> added =
      add(nameOr(name, "buffer").str(), {.isInput = (flags & FERRY_MEMORY_INPUT) != 0,
                                         .isReadOnly = (flags & FERRY_MEMORY_READ_ONLY) != 0,
                                         .hasHostAddress = (flags & FERRY_MEMORY_HOST_ADDRESS) != 0});
  if (!added)
    return refuse(added.takeError());
  device->callers.insert(added->address);
  *region = toC(*added);
  return {};
}

} // namespace

ferry_device* ferry_device_new() {
  auto* device = new (std::nothrow) ferry_device;
  if (device != nullptr)
    device->Retain();
  return device;
}

void ferry_device_free(ferry_device* device) {
  if (device != nullptr)
    device->Release();
}

ferry_status ferry_allocate(ferry_device* device, size_t size, const char* name, unsigned flags, ferry_region* region,
                            const ferry_result** result) {
  return answer(result, [&] {
    return addRegion(device, name, flags, region, [&](std::string label, sim::MemoryTraits traits) {
      return device->memory.allocate(size, std::move(label), traits);
    });
  });
}

ferry_status ferry_map(ferry_device* device, void* data, size_t size, const char* name, unsigned flags,
                       ferry_region* region, const ferry_result** result) {
  return answer(result, [&] {
    if (data == nullptr && size != 0)
      return refuse("the bytes to map are NULL");
    return addRegion(device, name, flags, region, [&](std::string label, sim::MemoryTraits traits) {
      return device->memory.map({static_cast<std::byte*>(data), size}, std::move(label), traits);
    });
  });
}

bool ferry_release(ferry_device* device, uint64_t address) {
  if (device == nullptr)
    return false;
  const std::scoped_lock lock(device->mutex);
  return device->callers.erase(address) != 0 && device->memory.release(address);
}

bool ferry_find_region(ferry_device* device, uint64_t address, ferry_region* region) {
  if (device == nullptr || region == nullptr)
    return false;
  const std::scoped_lock lock(device->mutex);
  const sim::GlobalMemory::Allocation* allocation = device->memory.nearest(address);
  if (allocation == nullptr || (address != allocation->region.address && !allocation->region.holds(address, 1)))
    return false;
  *region = toC(allocation->region);
  return true;
}
