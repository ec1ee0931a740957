// Single-precision activations and a rotary embedding, with libdevice left to link.
#define DEVICE extern "C" __attribute__((device))
DEVICE float __nv_erff(float);
DEVICE float __nv_tanhf(float);
DEVICE float __nv_expf(float);
DEVICE float __nv_log1pf(float);
DEVICE float __nv_powf(float, float);
DEVICE float __nv_sinf(float);
DEVICE float __nv_cosf(float);
DEVICE float __nv_rsqrtf(float);

extern "C" __attribute__((global)) void activations(const float* x, float* out, int n) {
  int i = __nvvm_read_ptx_sreg_ctaid_x() * __nvvm_read_ptx_sreg_ntid_x() + __nvvm_read_ptx_sreg_tid_x();
  if (i >= n)
    return;
  float v = x[i];
  float angle = i * __nv_powf(10000.0f, -(i % 16) / 16.0f);
  out[i] = 0.5f * v * (1 + __nv_erff(v * 0.70710678f));
  out[n + i] = v * __nv_tanhf(__nv_log1pf(__nv_expf(v)));
  out[2 * n + i] = (v * __nv_cosf(angle) - __nv_sinf(angle)) * __nv_rsqrtf(v * v + 1);
}
