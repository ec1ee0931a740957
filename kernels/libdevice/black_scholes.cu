// European call prices in double precision, with libdevice left to link.
#define DEVICE extern "C" __attribute__((device))
DEVICE double __nv_log(double);
DEVICE double __nv_exp(double);
DEVICE double __nv_sqrt(double);
DEVICE double __nv_normcdf(double);

extern "C" __attribute__((global)) void black_scholes(const double* spot, const double* years, double* call,
                                                      double strike, double rate, double volatility) {
  int i = __nvvm_read_ptx_sreg_ctaid_x() * __nvvm_read_ptx_sreg_ntid_x() + __nvvm_read_ptx_sreg_tid_x();
  double spread = volatility * __nv_sqrt(years[i]);
  double d = (__nv_log(spot[i] / strike) + rate * years[i]) / spread + spread / 2;
  call[i] = spot[i] * __nv_normcdf(d) - strike * __nv_exp(-rate * years[i]) * __nv_normcdf(d - spread);
}
