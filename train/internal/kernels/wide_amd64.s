//go:build !purego

#include "textflag.h"

// A row of the tile has 1 to 4 vectors, the last of them cut short by K1. Z16 to Z19 hold a row of b.
#define LOAD1(p, w, x, y, z) VMOVUPS.Z (p), K1, w
#define LOAD2(p, w, x, y, z) VMOVUPS (p), w; VMOVUPS.Z 64(p), K1, x
#define LOAD3(p, w, x, y, z) VMOVUPS (p), w; VMOVUPS 64(p), x; VMOVUPS.Z 128(p), K1, y
#define LOAD4(p, w, x, y, z) VMOVUPS (p), w; VMOVUPS 64(p), x; VMOVUPS 128(p), y; VMOVUPS.Z 192(p), K1, z
#define STORE1(w, x, y, z) VMOVUPS w, K1, (DI)
#define STORE2(w, x, y, z) VMOVUPS w, (DI); VMOVUPS x, K1, 64(DI)
#define STORE3(w, x, y, z) VMOVUPS w, (DI); VMOVUPS x, 64(DI); VMOVUPS y, K1, 128(DI)
#define STORE4(w, x, y, z) VMOVUPS w, (DI); VMOVUPS x, 64(DI); VMOVUPS y, 128(DI); VMOVUPS z, K1, 192(DI)
#define FMA1(a, w, x, y, z) VBROADCASTSS a, Z20; VFMADD231PS Z16, Z20, w
#define FMA2(a, w, x, y, z) FMA1(a, w, x, y, z); VFMADD231PS Z17, Z20, x
#define FMA3(a, w, x, y, z) FMA2(a, w, x, y, z); VFMADD231PS Z18, Z20, y
#define FMA4(a, w, x, y, z) FMA3(a, w, x, y, z); VFMADD231PS Z19, Z20, z

#define TILE(loop, LOAD, FMA, STORE) \
	MOVQ DI, AX; \
	LOAD(AX, Z0, Z1, Z2, Z3); \
	ADDQ R8, AX; \
	LOAD(AX, Z4, Z5, Z6, Z7); \
	ADDQ R8, AX; \
	LOAD(AX, Z8, Z9, Z10, Z11); \
	ADDQ R8, AX; \
	LOAD(AX, Z12, Z13, Z14, Z21); \
loop: \
	LOAD(DX, Z16, Z17, Z18, Z19); \
	FMA((SI), Z0, Z1, Z2, Z3); \
	FMA((SI)(R9*1), Z4, Z5, Z6, Z7); \
	FMA((SI)(R9*2), Z8, Z9, Z10, Z11); \
	FMA((SI)(R12*1), Z12, Z13, Z14, Z21); \
	ADDQ R10, SI; \
	ADDQ R11, DX; \
	DECQ CX; \
	JNZ  loop; \
	STORE(Z0, Z1, Z2, Z3); \
	ADDQ R8, DI; \
	STORE(Z4, Z5, Z6, Z7); \
	ADDQ R8, DI; \
	STORE(Z8, Z9, Z10, Z11); \
	ADDQ R8, DI; \
	STORE(Z12, Z13, Z14, Z21); \
	VZEROUPPER; \
	RET

TEXT ·tileWide(SB), NOSPLIT, $0-72
	MOVQ  width+64(FP), BX
	MOVQ  BX, CX
	NEGQ  CX
	ANDQ  $15, CX // the last vector's spare lanes
	MOVL  $0xffff, AX
	SHRL  CX, AX
	KMOVW AX, K1
	MOVQ  c+0(FP), DI
	MOVQ  a+8(FP), SI
	MOVQ  b+16(FP), DX
	MOVQ  depth+24(FP), CX
	MOVQ  cRow+32(FP), R8
	MOVQ  aRow+40(FP), R9
	MOVQ  aCol+48(FP), R10
	MOVQ  bRow+56(FP), R11
	LEAQ  (R9)(R9*2), R12
	CMPQ  BX, $48
	JGT   four
	CMPQ  BX, $32
	JGT   three
	CMPQ  BX, $16
	JGT   two
	TILE(loop1, LOAD1, FMA1, STORE1)

two:
	TILE(loop2, LOAD2, FMA2, STORE2)

three:
	TILE(loop3, LOAD3, FMA3, STORE3)

four:
	TILE(loop4, LOAD4, FMA4, STORE4)

// Points AX at the table's row rows[BX], or jumps to bad.
// R8 is the width, R9 the last offset at which a row can start, and SI the first row.
#define ROW MOVWQZX (DX)(BX*2), AX; IMULQ R8, AX; CMPQ AX, R9; JGT bad; LEAQ (SI)(AX*4), AX

// Each applies an operation to the pairs of vectors in 32, 64, 96 or 128 columns.
#define EACH32(DO) DO(0, Z0, Z1)
#define EACH64(DO) EACH32(DO); DO(128, Z2, Z3)
#define EACH96(DO) EACH64(DO); DO(256, Z4, Z5)
#define EACH128(DO) EACH96(DO); DO(384, Z6, Z7)

// SWEEP goes over the rows once, for as many columns as EACH has. R10 counts the columns that are left.
#define SWEEP(row, EACH, BEFORE, DO, AFTER) \
	EACH(BEFORE); \
	XORQ BX, BX; \
row: \
	ROW; \
	EACH(DO); \
	INCQ BX; \
	CMPQ BX, CX; \
	JLT  row; \
	EACH(AFTER); \
	JMP  next

#define SWEEPS(BEFORE, DO, AFTER) \
	SUBQ R8, R9; \
	MOVQ R8, R10; \
columns: \
	CMPQ R10, $64; \
	JEQ  has64; \
	JLT  has32; \
	CMPQ R10, $96; \
	JEQ  has96; \
	SWEEP(row128, EACH128, BEFORE, DO, AFTER); \
has96: \
	SWEEP(row96, EACH96, BEFORE, DO, AFTER); \
has64: \
	SWEEP(row64, EACH64, BEFORE, DO, AFTER); \
has32: \
	SWEEP(row32, EACH32, BEFORE, DO, AFTER); \
next: \
	ADDQ $512, DI; \
	ADDQ $512, SI; \
	SUBQ $128, R10; \
	JGT  columns

#define ZERO(at, x, y) VPXORD x, x, x; VPXORD y, y, y
#define ADDFROM(at, x, y) VADDPS at(AX), x, x; VADDPS (at+64)(AX), y, y
#define PUT(at, x, y) VMOVUPS x, at(DI); VMOVUPS y, (at+64)(DI)

TEXT ·gatherWide(SB), NOSPLIT, $0-73
	MOVQ dst_base+0(FP), DI
	MOVQ dst_len+8(FP), R8
	MOVQ table_base+24(FP), SI
	MOVQ table_len+32(FP), R9
	MOVQ rows_base+48(FP), DX
	MOVQ rows_len+56(FP), CX
	MOVB $0, ret+72(FP)
	SWEEPS(ZERO, ADDFROM, PUT)
	MOVB $1, ret+72(FP)

bad:
	VZEROUPPER
	RET

#define GET(at, x, y) VMOVUPS at(DI), x; VMOVUPS (at+64)(DI), y
#define ADDTO(at, x, y) VADDPS at(AX), x, Z8; VADDPS (at+64)(AX), y, Z9; VMOVUPS Z8, at(AX); VMOVUPS Z9, (at+64)(AX)
#define NOTHING(at, x, y)

TEXT ·scatterWide(SB), NOSPLIT, $0-73
	MOVQ table_base+0(FP), SI
	MOVQ table_len+8(FP), R9
	MOVQ src_base+24(FP), DI
	MOVQ src_len+32(FP), R8
	MOVQ rows_base+48(FP), DX
	MOVQ rows_len+56(FP), CX
	MOVB $0, ret+72(FP)
	SWEEPS(GET, ADDTO, NOTHING)
	MOVB $1, ret+72(FP)

bad:
	VZEROUPPER
	RET
