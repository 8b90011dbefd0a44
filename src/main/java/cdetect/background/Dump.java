package cdetect.background;
class Dump { static final String D=System.getProperty("dump"); static int clip; static int last=1<<30;
 static double p(String n,double d){return Double.parseDouble(System.getProperty(n,""+d));}
 static void write(int n, cdetect.model.Resolution s, byte[] a, byte[] b, byte[] e, double[] m){ if(D==null)return;
  if(!new java.io.File(System.getProperty("gt")+String.format("/gt%06d.png",n+1)).exists())return;
  try(var o=new java.io.DataOutputStream(new java.io.FileOutputStream(D+"/"+n))){for(double v:m.length==0?new double[]{1,0,0,0,1,0}:m)o.writeDouble(v);o.write(a);o.write(b);o.write(e);}catch(Exception x){throw new RuntimeException(x);} } }
