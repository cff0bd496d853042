Pulse en el archivo que quiera eliminar.
Puede guardar los controladores necesarios en cualquier momento.
Elija una tabla del menú.
No copie el paquete en /var/cache.
Escriba la fecha de su informe.
No se pudo guardar la diapositiva seleccionada.
