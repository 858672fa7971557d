%s = type { i8, [2 x i16] }
@bitoracle_entry = global ptr @f
@t = internal global <{ [2 x i8], i16 }> <{ [2 x i8] c"\01a", i16 -2 }>
define i32 @g(i32 noundef %a) {
entry:
  %p = call { i32, i1 } @llvm.sadd.with.overflow.i32(i32 %a, i32 7)
  %v = extractvalue { i32, i1 } %p, 0
  %z = call i32 @llvm.ctlz.i32(i32 %v, i1 true)
  ret i32 %z
}
define i32 @f(i32 %x) !dbg !1 {
entry:
  %m = alloca %s, align 2
  call void @llvm.memset.p0.i64(ptr align 2 %m, i8 1, i64 6, i1 false)
  switch i32 %x, label %loop [
    i32 1, label %stop
  ]
loop:
  %i = phi i32 [ %x, %entry ], [ %n, %loop ]
  %k = and i32 %i, 1
  %q = getelementptr inbounds %s, ptr %m, i32 0, i32 1, i32 %k
  %e = load i8, ptr getelementptr ([4 x i8], ptr @t, i64 0, i64 1)
  store i8 %e, ptr %q, !dbg !2
  %n = lshr i32 %i, 8
  %c = icmp ugt i32 %n, 0
  br i1 %c, label %loop, label %end
stop:
  unreachable
end:
  %w = load i16, i16* %q
  %y = sext i16 %w to i32
  %r = call i32 @g(i32 %y)
  %d = select i1 %c, i32 undef, i32 %r
  ret i32 %d
}
!1 = !DISubprogram(file: !3, line: 1, type: !4)
!2 = !DILocation(line: 2, scope: !1)
!3 = !DIFile(filename: "f.c")
!4 = !DISubroutineType(types: !5)
!5 = !{!6, !6}
!6 = !DIBasicType(encoding: DW_ATE_signed)
